import type { ReactNode } from "react";
import { StatusIcon } from "#components/ui/status.tsx";
import { type Check, type Finding, fingerprintOf } from "#lib/model/finding.ts";
import { FindingCard } from "./finding-card.tsx";

type Props<F> = { label: string; findings: F[]; checks?: Check[]; actions?: (finding: F) => ReactNode };

/** Problems first, each with its fix; then a line for every check that found none. */
export function VerdictList<F extends Finding & { firstSeen?: number }>({
  label,
  findings,
  checks = [],
  actions,
}: Props<F>) {
  return (
    <section aria-label={label} className="flex flex-col gap-2 empty:hidden">
      {findings.length > 0 && (
        <ul className="flex flex-col gap-2">
          {findings.map((finding) => (
            <FindingCard key={`${fingerprintOf(finding)}${finding.firstSeen}`} finding={finding}>
              {actions?.(finding)}
            </FindingCard>
          ))}
        </ul>
      )}
      {checks.length > 0 && (
        <ul className="grid gap-x-8 gap-y-1.5 rounded-xl border bg-surface p-4 lg:grid-cols-2">
          {checks.map(({ rule, outcome, summary }) => (
            <li key={rule} className="wrap-anywhere flex gap-3">
              <StatusIcon tone={outcome} />
              {summary}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
