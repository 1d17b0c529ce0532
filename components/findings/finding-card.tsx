import clsx from "clsx";
import type { ReactNode } from "react";
import { TimeSpan } from "#components/ui/local-time.tsx";
import { StatusIcon, TONES } from "#components/ui/status.tsx";
import type { Finding, SeenFinding } from "#lib/model/finding.ts";

export function FindingCard({ finding, children }: { finding: Finding | SeenFinding; children?: ReactNode }) {
  const { rule, severity, summary, evidence, fix } = finding;
  return (
    <li className={clsx("flex break-inside-avoid gap-3 rounded-xl border p-4", TONES[severity].box)}>
      <span className="mt-0.5">
        <StatusIcon tone={severity} />
      </span>
      <div className="wrap-anywhere flex min-w-0 grow flex-col gap-1.5">
        <p className="font-semibold text-base">{summary}</p>
        <p>{fix}</p>
        <dl className="flex flex-wrap gap-x-5 gap-y-0.5 text-xs">
          {evidence.map(({ label, value }) => (
            <div key={label} className="flex gap-1.5">
              <dt className="text-muted">{label}</dt>
              <dd className="font-medium tabular-nums">{value}</dd>
            </div>
          ))}
        </dl>
        <div className="flex flex-wrap items-baseline justify-between gap-x-5 gap-y-1">
          <div className="flex flex-wrap gap-x-5 gap-y-1 empty:hidden print:hidden">{children}</div>
          <p className="text-muted text-xs">
            {rule}
            {"firstSeen" in finding && (
              <>
                {" · "}
                <TimeSpan from={finding.firstSeen} to={finding.lastSeen} />
              </>
            )}
          </p>
        </div>
      </div>
    </li>
  );
}
