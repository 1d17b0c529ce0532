import clsx from "clsx";
import type { KeyboardEvent } from "react";
import { formatTime, useTimeZone } from "#components/ui/local-time.tsx";
import { TONES } from "#components/ui/status.tsx";
import { clamp } from "#lib/model/math.ts";
import { DAY, SECOND } from "#lib/model/time.ts";
import { PLOT_INSET } from "./plot.tsx";
import { useTimeline } from "./timeline.tsx";
import { extentOf, percent, spotOf, useDrag } from "./use-drag.ts";

const SHORTEST_ZOOM_MS = 5 * SECOND;
const KEY_ZOOM = 4;
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageDown: -20,
  PageUp: 20,
  Home: -Infinity,
  End: Infinity,
};

/** `reading` is what the legend says, for a screen reader. */
type Props = { label: string; stepMs: number; reading: string };

/** Lies over a plot: the shared crosshair and marks, and zooming by a drag or by Enter. */
export function Crosshair({ label, stepMs, reading }: Props) {
  const { from, to, marks, cursor, setCursor, onZoom } = useTimeline();
  const timeZone = useTimeZone();
  const timeAt = (x: number) => Math.round(from + x * (to - from));
  const placeOf = (at: number) => (at - from) / (to - from);

  const zoom = (start: number, end: number) => onZoom?.({ from: start, to: Math.max(end, start + SHORTEST_ZOOM_MS) });

  const { drag, handlers } = useDrag(
    (ended) => ended && zoom(...(extentOf(ended, "x").map(timeAt) as [number, number])),
  );

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Enter") {
      const span = Math.round((to - from) / KEY_ZOOM);
      const start = clamp(Math.round((cursor ?? to) - span / 2), from, to - span);
      return zoom(start, start + span);
    }
    const steps = KEY_STEPS[event.key];
    if (!steps) return;
    event.preventDefault();
    setCursor(clamp((cursor ?? to) + steps * stepMs, from, to));
  }

  const [left, right] = drag && onZoom ? extentOf(drag, "x") : [0, 0];
  const keys = `← → and Page Up or Down move${onZoom ? ", Enter zooms in" : ""}`;
  const time = formatTime(cursor ?? to, to - from > DAY / 2 ? "dayAndSecond" : "second", timeZone);
  return (
    <div
      role="slider"
      tabIndex={0}
      aria-label={`Crosshair on ${label}`}
      aria-valuemin={from}
      aria-valuemax={to}
      aria-valuenow={cursor ?? to}
      aria-valuetext={`${time}: ${reading}`}
      aria-description={keys}
      style={PLOT_INSET}
      data-keys={keys}
      className="absolute cursor-crosshair touch-pan-y select-none after:absolute after:top-1 after:left-1 after:rounded after:bg-sunken after:px-1.5 after:text-xs focus-visible:after:content-[attr(data-keys)]"
      {...handlers}
      onPointerMove={(event) => {
        handlers.onPointerMove(event);
        setCursor(timeAt(spotOf(event).x));
      }}
      onPointerLeave={() => setCursor(null)}
      onBlur={() => setCursor(null)}
      onKeyDown={onKeyDown}
    >
      {marks
        .filter(({ at }) => at >= from && at <= to)
        .map(({ at, tone, text }) => (
          <div
            key={`${at} ${text}`}
            title={text}
            style={{ left: percent(placeOf(at)) }}
            className={clsx("absolute -top-1.5 size-1.5 -translate-x-1/2 rotate-45 bg-current", TONES[tone].text)}
          />
        ))}
      <div style={{ left: percent(left), width: percent(right - left) }} className="absolute h-full bg-accent/20" />
      {cursor !== null && cursor >= from && cursor <= to && (
        <div
          style={{ left: percent(placeOf(cursor)) }}
          className="pointer-events-none absolute h-full border-muted border-l"
        >
          <span
            style={{ translate: `-${percent(placeOf(cursor))} 3px` }}
            className="absolute top-full whitespace-nowrap rounded bg-ink px-1.5 py-px text-surface text-xs tabular-nums"
          >
            {time}
          </span>
        </div>
      )}
    </div>
  );
}
