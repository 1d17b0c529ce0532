"use client";

import { useMemo } from "react";
import { extentOf, percent, useDrag } from "#components/charts/use-drag.ts";
import type { Client } from "#lib/model/client.ts";
import { clamp } from "#lib/model/math.ts";
import { CLASSES } from "./classes.tsx";
import { dotsOf, GRID, scatterScale } from "./scatter-layout.ts";

/** Lowest and highest, in seconds. */
export type Brush = { age: number[] | null; idle: number[] | null };

type Props = { all: Client[]; shown: Client[]; brush: Brush; onBrush: (brush: Brush) => void };

/** Idle against age. `all` sets the axes, so that filtering does not move them. */
export function Scatter({ all, shown, brush, onBrush }: Props) {
  const { scale, ticks } = useMemo(() => scatterScale(all), [all]);
  const dots = useMemo(() => dotsOf(shown, scale), [shown, scale]);

  const secondsWithin = (low: number, high: number) => [
    Math.max(0, Math.ceil(scale.invert(low))),
    Math.floor(scale.invert(high)),
  ];
  const { drag, handlers } = useDrag((ended) => {
    if (!ended) return onBrush({ age: null, idle: null });
    const [top, bottom] = extentOf(ended, "y");
    onBrush({ age: secondsWithin(...extentOf(ended, "x")), idle: secondsWithin(1 - bottom, 1 - top) });
  });

  const placesOf = (seconds: number[]) => seconds.map((value, end) => clamp(scale(value) + (end ? 0.01 : -0.01), 0, 1));
  // A limit on one axis alone is a band across the other.
  const spanOf = (seconds: number[] | null) => (seconds ? placesOf(seconds) : brush.age || brush.idle ? [0, 1] : []);
  const [left = 0, right = 0] = drag ? extentOf(drag, "x") : spanOf(brush.age);
  const [low = 0, high = 0] = drag
    ? extentOf(drag, "y")
        .map((y) => 1 - y)
        .reverse()
    : spanOf(brush.idle);

  return (
    <div className="select-none pt-5 pr-3 pb-9 pl-12 text-[11px] text-muted">
      <div data-testid="scatter" className="relative h-56 sm:h-64 cursor-crosshair touch-pan-y" {...handlers}>
        <span className="absolute right-full -top-6 mr-2 font-medium text-ink">Idle</span>
        <span className="absolute top-full right-0 mt-5 font-medium text-ink">Age</span>
        {ticks.map(({ place, label }) => (
          <div key={label} aria-hidden>
            <div style={{ bottom: percent(place) }} className="absolute w-full border-line/60 border-t">
              <span className="absolute right-full mr-2 -translate-y-1/2 whitespace-nowrap">{label}</span>
            </div>
            <div style={{ left: percent(place) }} className="absolute h-full border-line/60 border-l">
              <span className="absolute top-full mt-1.5 -translate-x-1/2 whitespace-nowrap">{label}</span>
            </div>
          </div>
        ))}
        <span className="absolute top-1 left-3 max-w-[45%] bg-surface px-1">
          On the dashed line, idle equals age: unused since it opened.
        </span>
        <svg
          role="img"
          aria-label="Idle time against age, for each connection"
          viewBox={`0 0 ${GRID} ${GRID}`}
          preserveAspectRatio="none"
          className="absolute size-full overflow-visible *:[vector-effect:non-scaling-stroke]"
        >
          <path d={`M0 ${GRID}L${GRID} 0`} strokeDasharray="4 5" className="stroke-muted" />
          {dots.map(({ kind, diameter, path }) => (
            <path
              key={`${kind}${diameter}`}
              d={path}
              stroke={CLASSES[kind].colour}
              strokeWidth={diameter}
              strokeOpacity={0.7}
              strokeLinecap="round"
            />
          ))}
        </svg>
        {right > left && high > low && (
          <div
            style={{
              left: percent(left),
              width: percent(right - left),
              bottom: percent(low),
              height: percent(high - low),
            }}
            className="absolute rounded-xs border border-accent bg-accent/12"
          />
        )}
      </div>
    </div>
  );
}
