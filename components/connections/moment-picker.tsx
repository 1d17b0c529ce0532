"use client";

import { Button } from "#components/ui/button.tsx";
import { Select } from "#components/ui/field.tsx";
import { formatTime, useTimeZone } from "#components/ui/local-time.tsx";
import { formatNumber } from "#lib/model/format.ts";
import type { ClientMoment } from "#lib/model/incident.ts";

/** `moments` come oldest first. */
type Props = { moments: ClientMoment[]; shown: number | undefined; onPick: (at: number) => void };

export function MomentPicker({ moments, shown = 0, onPick }: Props) {
  const timeZone = useTimeZone();
  const steps = { Earlier: moments.findLast(({ at }) => at < shown), Later: moments.find(({ at }) => at > shown) };
  const timeOf = (at: number) => formatTime(at, "dayAndSecond", timeZone);
  const options = moments
    .toReversed()
    .map(({ at, count }): [number, string] => [at, `${timeOf(at)} · ${formatNumber(count)} open`]);
  if (!moments.some(({ at }) => at === shown)) options.unshift([shown, shown ? timeOf(shown) : "…"]);
  return (
    <div className="flex min-w-0 gap-2">
      <Select label="Stored moment" value={shown} options={options} onPick={(at) => onPick(Number(at))} />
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
