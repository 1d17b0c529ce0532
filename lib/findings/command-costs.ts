import { sumOf } from "#lib/model/math.ts";
import type { CommandWindow } from "#lib/model/sample.ts";

/** `share` is of one core, and `ms` what one call takes. */
export type CommandCost = { name: string; perSecond: number; share: number; ms: number };

/** Costliest first. */
export function commandCosts(windows: CommandWindow[]): CommandCost[] {
  const seconds = sumOf(windows, (window) => window.seconds);
  const uses = Map.groupBy(
    windows.flatMap(({ commands }) => commands),
    ({ name }) => name,
  );
  const costs = [...uses].map(([name, parts]) => {
    const [calls, ms] = [sumOf(parts, (use) => use.calls), sumOf(parts, (use) => use.microseconds) / 1000];
    return { name, perSecond: calls / seconds, share: ms / 1000 / seconds, ms: ms / calls };
  });
  return costs.sort((a, b) => b.share - a.share);
}

/** A call that takes this long holds up hundreds of ordinary ones. */
export const HEAVY_CALL_MS = 0.5;

export const commandName = (name: string) => name.replace("|", " ").toUpperCase();
