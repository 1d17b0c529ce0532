import clsx from "clsx";
import type { ReactNode } from "react";
import { CodeBlock } from "#components/ui/code-block.tsx";
import { TimeSpan } from "#components/ui/local-time.tsx";
import { StatusIcon, TONES } from "#components/ui/status.tsx";
import { snippetFor } from "#lib/findings/snippet.ts";
import type { Finding, SeenFinding } from "#lib/model/finding.ts";

type Props = { finding: Finding | SeenFinding; isFolded?: boolean; children?: ReactNode };

export function FindingCard({ finding, isFolded, children }: Props) {
  const { rule, severity, summary, evidence, fix } = finding;
  const snippet = snippetFor(finding);
  return (
    <li className="wrap-anywhere break-inside-avoid">
      <details
        open={!isFolded}
        className={clsx("group rounded-xl border not-open:border-line not-open:bg-surface", TONES[severity].box)}
      >
        <summary className="flex cursor-pointer gap-2.5 rounded-xl px-3 py-2 font-medium group-open:pt-3.5 group-open:font-semibold sm:gap-3 sm:px-4 sm:group-open:text-base/snug">
          <StatusIcon tone={severity} />
          <span className="grow text-pretty">{summary}</span>
          <span aria-hidden className="shrink-0 text-accent text-xs/5 group-open:hidden print:hidden">
            Fix ▾
          </span>
        </summary>
        <div className="flex flex-col gap-2 px-3 pb-3.5 sm:pr-4 sm:pl-12">
          <p>
            <strong className="font-semibold">Fix:</strong> {fix}
          </p>
          {snippet && (
            <div className="max-w-3xl">
              <CodeBlock caption={snippet.title}>{snippet.text}</CodeBlock>
            </div>
          )}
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
