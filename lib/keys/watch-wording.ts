import { formatBytes, formatDuration } from "#lib/model/format.ts";
import type { KeyWatch, WatchedKey } from "#lib/model/key-watch.ts";
import { SECOND } from "#lib/model/time.ts";
import { formatLength } from "./key-types.ts";

type Rule = Pick<KeyWatch, "measure" | "threshold" | "usesPfcount">;

/** An amount of the watch's measure, for a key of that type. */
export function formatMeasure({ measure, usesPfcount }: Rule, type: string | null, amount: number): string {
  if (measure === "bytes") return formatBytes(amount);
  return formatLength({ type: usesPfcount ? "" : (type ?? ""), length: amount });
}

export const isOver = ({ measure, threshold }: Rule, key: WatchedKey) => (key[measure] ?? 0) > threshold;

export const timeUntil = (at: number, now: number) => formatDuration(Math.max(1, Math.round((at - now) / SECOND)));

export function outlookOf(watch: Rule, key: WatchedKey, now: number): string {
  if (isOver(watch, key)) return "Over the threshold";
  if (key.crossesAt === null) return key.growthPerSecond ? "Over a year away" : "No steady growth";
  return `Crosses in about ${timeUntil(key.crossesAt, now)}`;
}
