export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Epoch milliseconds, both ends included. */
export type TimeRange = { from: number; to: number };

export const floorTo = (at: number, step: number) => Math.floor(at / step) * step;
export const ceilTo = (at: number, step: number) => Math.ceil(at / step) * step;

export const DEFAULT_RANGE_SECONDS = 300;

/** A range as an address gives it: `last` seconds fill in whichever end is missing. */
export type RangeChoice = { from?: number | null; to?: number | null; last: number };

export function resolveRange({ from, to, last }: RangeChoice, now: number): TimeRange {
  const end = to ?? now;
  return { from: from ?? Math.max(0, end - last * SECOND), to: end };
}
