export function sumOf<T>(items: Iterable<T>, value: (item: T) => number): number {
  let sum = 0;
  for (const item of items) sum += value(item);
  return sum;
}

export function maxBy<T>(items: Iterable<T>, value: (item: T) => number): T | undefined {
  let best: T | undefined;
  let highest = Number.NEGATIVE_INFINITY;
  for (const item of items) {
    const candidate = value(item);
    if (candidate > highest) [best, highest] = [item, candidate];
  }
  return best;
}

/** NaN for no values. */
export const mean = (values: number[]) => sumOf(values, (value) => value) / values.length;

/** The lower middle value; NaN for no values. */
export const median = (values: number[]) => Float64Array.from(values).sort()[(values.length - 1) >> 1] ?? Number.NaN;

export const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value));
