import { EmptyState } from "#components/ui/empty-state.tsx";
import { Link } from "#components/ui/link.tsx";
import { TimeSpan } from "#components/ui/local-time.tsx";
import { StatusIcon } from "#components/ui/status.tsx";
import type { IncidentHeading } from "#lib/model/incident.ts";

export function IncidentList({ incidents }: { incidents: IncidentHeading[] }) {
  if (incidents.length === 0) {
    return (
      <EmptyState title="No incidents yet">
        A serious finding records one by itself. You can also save any range from a server's overview.
      </EmptyState>
    );
  }
  return (
    <ul className="divide-y overflow-hidden rounded-xl border bg-surface">
      {incidents.map(({ id, title, serverName, from, to, isOpen, isAutomatic, times, findings: [worst] }) => (
        <li key={id} className="relative flex gap-3 p-4 hover:bg-sunken/50">
          <StatusIcon tone={worst?.severity ?? "info"} />
          <div className="wrap-anywhere min-w-0">
            <Link href={`/incidents/${id}`} className="font-semibold after:absolute after:inset-0">
              {title}
            </Link>
            <p>{worst?.summary}</p>
            <p className="mt-0.5 text-muted text-xs">
              {isOpen && <span className="font-medium text-critical">Still open · </span>}
              {serverName} · <TimeSpan from={from} to={to} />
              {isAutomatic && " · recorded automatically"}
              {times > 1 && ` · one of ${times} alike`}
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}
