import clsx from "clsx";
import { TimeSpan } from "#components/ui/local-time.tsx";
import { StatusIcon } from "#components/ui/status.tsx";
import { CAUSE_NAMES, type Triage, VERDICT_NAMES } from "#lib/model/triage.ts";

const TONES = { explains: "warning", "ruled-out": "fine", unknown: "unknown" } as const;

export function TriageCard({ triage }: { triage: Triage }) {
  return (
    <section aria-label="Triage" className="break-inside-avoid rounded-xl border bg-surface p-4">
      <header className="mb-2 flex flex-wrap items-baseline justify-between gap-x-6">
        <h2 className="font-semibold text-base">{triage.summary}</h2>
        <p className="text-muted text-xs">
          This span only: <TimeSpan from={triage.from} to={triage.to} />
        </p>
      </header>
      <ul className="divide-y">
        {triage.causes.map(({ cause, verdict, summary }) => (
          <li key={cause} className="grid gap-x-4 py-1.5 last:pb-0 md:grid-cols-[17rem_1fr]">
            <p className="flex gap-3 font-medium">
              <StatusIcon tone={TONES[verdict]} />
              {CAUSE_NAMES[cause]}
              <span className="ml-auto font-normal text-muted text-xs leading-5">{VERDICT_NAMES[verdict]}</span>
            </p>
            <p className={clsx("wrap-anywhere pl-8 md:pl-0", verdict !== "explains" && "text-muted")}>{summary}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}
