import { mean, sumOf } from "#lib/model/math.ts";
import { DAY, MINUTE, SECOND } from "#lib/model/time.ts";

export type Reading = { at: number; value: number };

/** The longest in which the growth is steady gives the rate. */
const WINDOWS_MS = [30 * MINUTE, 5 * MINUTE, MINUTE];
export const FORECAST_MS = Math.max(...WINDOWS_MS);

const FEWEST_READINGS = 6;

/** The share of the variance that a straight line must explain. One jump between two levels reaches 0.8 at most. */
const STEADY_FIT = 0.85;
const FURTHEST_MS = 365 * DAY;

/** Per millisecond, by least squares. Null unless the readings lie near a line. */
function steadySlope(readings: Reading[]): number | null {
  if (readings.length < FEWEST_READINGS) return null;
  const [middleAt, middle] = [mean(readings.map(({ at }) => at)), mean(readings.map(({ value }) => value))];
  const together = sumOf(readings, ({ at, value }) => (at - middleAt) * (value - middle));
  const inTime = sumOf(readings, ({ at }) => (at - middleAt) ** 2);
  const inValue = sumOf(readings, ({ value }) => (value - middle) ** 2);
  return together ** 2 / (inTime * inValue) >= STEADY_FIT ? together / inTime : null;
}

/** When the readings, oldest first, will pass the threshold if they go on growing as they have. */
export function forecast(readings: Reading[], threshold: number) {
  const last = readings.at(-1) ?? { at: 0, value: 0 };
  const slopes = WINDOWS_MS.map((span) => steadySlope(readings.filter(({ at }) => at > last.at - span)));
  // A queue that has begun to drain is no longer growing, whatever it did before.
  const slope = slopes.some((each) => each !== null && each < 0) ? null : slopes.find((each) => each !== null);
  if (!slope) return { growthPerSecond: null, crossesAt: null };
  const leftMs = (threshold - last.value) / slope;
  return {
    growthPerSecond: slope * SECOND,
    crossesAt: leftMs >= 0 && leftMs < FURTHEST_MS ? Math.round(last.at + leftMs) : null,
  };
}
