"use client";

import { Button } from "#components/ui/button.tsx";
import { Select } from "#components/ui/field.tsx";
import { TimeSpan } from "#components/ui/local-time.tsx";
import type { TimeRange } from "#lib/model/time.ts";
import { useRangeChoice } from "./use-range-choice.ts";

const PRESETS = new Map([
  [60, "Last minute"],
  [300, "Last 5 minutes"],
  [900, "Last 15 minutes"],
  [3600, "Last hour"],
  [21_600, "Last 6 hours"],
  [86_400, "Last 24 hours"],
  [604_800, "Last 7 days"],
  [2_592_000, "Last 30 days"],
  [7_776_000, "Last 90 days"],
]);

/** `shown` is the range that the charts cover now. */
export function RangePicker({ shown }: { shown: TimeRange }) {
  const { choice, isLive, zoom, follow } = useRangeChoice();
  const span = shown.to - shown.from;
  const zoomOut = () => zoom({ from: Math.max(0, shown.from - span), to: Math.min(Date.now(), shown.to + span) });
  const isPreset = isLive && choice.from === null && PRESETS.has(choice.last);
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Select
        label="Time range"
        value={isPreset ? choice.last : ""}
        options={isPreset ? PRESETS : [["", "Chosen range"], ...PRESETS]}
        onPick={(seconds) => follow(Number(seconds))}
      />
      {!isLive && (
        <>
          <Button onClick={zoomOut}>Zoom out</Button>
          <Button onClick={() => follow()}>Back to live</Button>
        </>
      )}
      <span className="text-muted">
        <TimeSpan {...shown} />
      </span>
    </div>
  );
}
