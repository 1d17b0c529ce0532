"use client";

import { Button } from "#components/ui/button.tsx";
import { controlClass } from "#components/ui/field.tsx";
import { formatTime, useTimeZone } from "#components/ui/local-time.tsx";
import { formatNumber } from "#lib/model/format.ts";
import type { ClientMoment } from "#lib/model/incident.ts";

/** `moments` come oldest first. */
type Props = { moments: ClientMoment[]; shown: number | undefined; onPick: (at: number) => void };

export function MomentPicker({ moments, shown = 0, onPick }: Props) {
  const timeZone = useTimeZone();
  const steps = { Earlier: moments.findLast(({ at }) => at < shown), Later: moments.find(({ at }) => at > shown) };
  return (
    <div className="flex min-w-0 gap-2">
      <select
        aria-label="Stored moment"
        className={controlClass}
        value={shown}
        onChange={(event) => onPick(Number(event.target.value))}
      >
        {!moments.some(({ at }) => at === shown) && (
          <option value={shown}>{shown ? formatTime(shown, "dayAndSecond", timeZone) : "…"}</option>
        )}
        {moments.toReversed().map(({ at, count }) => (
          <option key={at} value={at}>
            {formatTime(at, "dayAndSecond", timeZone)} · {formatNumber(count)} open
          </option>
        ))}
      </select>
      {Object.entries(steps).map(([label, moment]) => (
        <Button
          key={label}
          aria-label={label}
          title={label}
          disabled={!moment}
          onClick={() => moment && onPick(moment.at)}
        >
          {label === "Earlier" ? "‹" : "›"}
        </Button>
      ))}
    </div>
  );
}
