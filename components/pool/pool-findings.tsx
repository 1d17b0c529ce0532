import { StatusIcon } from "#components/ui/status.tsx";
import type { Finding } from "#lib/model/finding.ts";

export function PoolFindings({ findings }: { findings: Finding[] }) {
  return (
    <ul className="flex flex-col gap-3 empty:hidden">
      {findings.map(({ rule, severity, summary, fix }) => (
        <li key={rule} className="flex gap-2.5">
          <StatusIcon tone={severity} />
          <p className="wrap-anywhere min-w-0">
            {summary} <span className="text-muted">{fix}</span>
          </p>
        </li>
      ))}
    </ul>
  );
}
