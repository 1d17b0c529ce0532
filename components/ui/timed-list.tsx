import { LocalTime } from "./local-time.tsx";
import { Scroller } from "./scroller.tsx";
import { StatusIcon, type Tone } from "./status.tsx";

export type TimedEntry = { at: number; tone?: Tone; text: string };

/** What happened when. */
export function TimedList({ label, entries }: { label: string; entries: TimedEntry[] }) {
  return (
    <Scroller className="max-h-96 print:max-h-none">
      <ol aria-label={label} className="flex flex-col gap-1.5">
        {entries.map(({ at, tone, text }) => (
          <li key={`${at} ${text}`} className="flex gap-3">
            {tone && <StatusIcon tone={tone} />}
            <p className="wrap-anywhere">
              <span className="mr-3 text-muted max-sm:block max-sm:text-xs">
                <LocalTime at={at} />
              </span>
              {text}
            </p>
          </li>
        ))}
      </ol>
    </Scroller>
  );
}
