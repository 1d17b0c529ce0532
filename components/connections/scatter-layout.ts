import { scaleSymlog } from "d3-scale";
import type { Client, ClientClass } from "#lib/model/client.ts";

/** The plot is this many cells a side. Connections in one cell are one dot. */
export const GRID = 400;

const TICKS = new Map([
  [0, "0"],
  [10, "10 s"],
  [60, "1 min"],
  [600, "10 min"],
  [3600, "1 h"],
  [21_600, "6 h"],
  [86_400, "1 d"],
  [604_800, "7 d"],
  [5_184_000, "60 d"],
]);

/** Seconds to 0…1, the same on both axes. Logarithmic, since a list mixes seconds with weeks. */
export function scatterScale(clients: Client[]) {
  const oldest = clients.reduce((most, { age, idle }) => Math.max(most, age ?? 0, idle), 60);
  // In steps, so that the axes stand still while a live list ages.
  const scale = scaleSymlog([0, 2 ** Math.ceil(Math.log2(oldest * 1.1))], [0.015, 1]);
  const ticks = [...TICKS]
    .map(([seconds, label]) => ({ place: scale(seconds), label }))
    .filter(({ place }) => place <= 1);
  return { scale, ticks };
}

type Dots = { kind: ClientClass; diameter: number; path: string };

/** One SVG path for each class and size, largest first, so that 20,000 connections are a few dozen elements. */
export function dotsOf(clients: Client[], scale: (seconds: number) => number): Dots[] {
  const cellOf = (seconds: number) => Math.round(scale(seconds) * GRID);
  const dots: Dots[] = [];
  for (const [kind, ofKind] of Map.groupBy(clients, (client) => client.class)) {
    const cells = Map.groupBy(ofKind, ({ age, idle }) => cellOf(age ?? idle) * (GRID + 1) + GRID - cellOf(idle));
    const bySize = Map.groupBy(cells, ([, { length }]) => Math.min(26, 6 + 2 * Math.floor(Math.log2(length))));
    for (const [diameter, ofSize] of bySize) {
      const path = ofSize.map(([cell]) => `M${Math.floor(cell / (GRID + 1))} ${cell % (GRID + 1)}h.01`).join("");
      dots.push({ kind, diameter, path });
    }
  }
  return dots.sort((a, b) => b.diameter - a.diameter);
}
