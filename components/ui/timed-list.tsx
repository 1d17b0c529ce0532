import { LocalTime } from "./local-time.tsx";
import { StatusIcon, type Tone } from "./status.tsx";

export type TimedEntry = { at: number; tone?: Tone; text: string };

/** What happened when. */
export function TimedList({ label, entries }: { label: string; entries: TimedEntry[] }) {
  return (
    <ol aria-label={label} className="flex max-h-96 flex-col gap-1.5 overflow-y-auto empty:hidden print:max-h-none">
      {entries.map(({ at, tone, text }) => (
        <li key={`${at} ${text}`} className="flex gap-3">
          {tone && <StatusIcon tone={tone} />}
          <p className="wrap-anywhere">
            <span className="mr-3 text-muted">
              <LocalTime at={at} />
            </span>
            {text}
          </p>
        </li>
      ))}
    </ol>
  );
}
