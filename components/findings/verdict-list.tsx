import type { ReactNode } from "react";
import { StatusItem } from "#components/ui/status.tsx";
import { type Check, type Finding, fingerprintOf } from "#lib/model/finding.ts";
import { FindingCard } from "./finding-card.tsx";

type Props<F> = {
  label: string;
  findings: F[];
  checks?: Check[];
  /** Further items for the list of checks. */
  children?: ReactNode;
  /** How many show their fix at first. The rest are a line each, so that the charts stay near. */
  unfolded?: number;
  actions?: (finding: F) => ReactNode;
};

/** Problems first, each with its fix; then a line for every check that found none. */
export function VerdictList<F extends Finding & { firstSeen?: number }>({
  label,
  findings,
  checks = [],
  unfolded = findings.length > 2 ? 1 : 2,
  actions,
  children,
}: Props<F>) {
  return (
    <section aria-label={label} className="flex flex-col gap-2 empty:hidden">
      {findings.length > 0 && (
        <ul className="flex flex-col gap-1.5">
          {findings.map((finding, rank) => (
            <FindingCard
              key={`${fingerprintOf(finding)}${finding.firstSeen}`}
              finding={finding}
              isFolded={rank >= unfolded}
            >
              {actions?.(finding)}
            </FindingCard>
          ))}
        </ul>
      )}
      {checks.length > 0 && (
        <ul className="gap-x-8 rounded-xl border bg-surface p-3 *:break-inside-avoid *:py-0.75 sm:px-4 lg:columns-2">
          {checks.map(({ rule, outcome, summary }) => (
            <StatusItem key={rule} tone={outcome}>
              {summary}
            </StatusItem>
          ))}
          {children}
        </ul>
      )}
    </section>
  );
}
