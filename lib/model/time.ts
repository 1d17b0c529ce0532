export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Epoch milliseconds, both ends included. */
export type TimeRange = { from: number; to: number };

export const floorTo = (at: number, step: number) => Math.floor(at / step) * step;
export const ceilTo = (at: number, step: number) => Math.ceil(at / step) * step;
