import clsx from "clsx";
import type { ReactNode } from "react";
import { TimeSpan } from "#components/ui/local-time.tsx";
import { StatusIcon, TONES } from "#components/ui/status.tsx";
import type { Finding, SeenFinding } from "#lib/model/finding.ts";

type Props = { finding: Finding | SeenFinding; isFolded?: boolean; children?: ReactNode };

export function FindingCard({ finding, isFolded, children }: Props) {
  const { rule, severity, summary, evidence, fix } = finding;
  return (
    <li className={clsx("wrap-anywhere break-inside-avoid rounded-xl border", TONES[severity].box)}>
      <details open={!isFolded} className="group">
        <summary className="flex cursor-pointer gap-3 rounded-xl px-4 py-2.5 font-medium group-open:pt-3.5 group-open:pb-1.5 group-open:font-semibold group-open:text-base/snug">
          <StatusIcon tone={severity} />
          <span className="grow">{summary}</span>
          <span aria-hidden className="shrink-0 font-normal text-muted text-xs/5 group-open:hidden">
            Fix ▾
          </span>
        </summary>
        <div className="flex flex-col gap-1.5 pr-4 pb-3.5 pl-12">
          <p>{fix}</p>
          <dl className="flex flex-wrap gap-x-5 gap-y-0.5 text-xs empty:hidden">
            {evidence.map(({ label, value }) => (
              <div key={label} className="flex gap-1.5">
                <dt className="shrink-0 text-muted">{label}</dt>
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
      </details>
    </li>
  );
}
