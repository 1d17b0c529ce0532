import { expect, test } from "vitest";
import { addChurn, tracedPoints } from "#lib/connections/churn-over-time.ts";

const seriesOf = (rate) => ({ from: 0, stepMs: 1000, max: { newConnectionsPerSecond: Array(15).fill(rate) } });
const node = (rate, at, ...shares) => ({
  series: seriesOf(rate),
  churn: shares.length > 0 ? [{ at, seconds: 5, perSecond: rate, observedShare: 0.5, shares }] : [],
});

test("nodes that were traced at different times, or not at all, add up by their rates", () => {
  const churn = addChurn([node(600, 4000, ["a", 1]), node(300, 14_000, ["a", 0.5], ["b", 0.5]), node(100)]);
  for (const { trace } of tracedPoints(seriesOf(1000), churn)) {
    expect(Object.fromEntries(trace.shares)).toEqual({ a: 0.75, b: 0.15 });
    expect(trace.observedShare).toBeCloseTo(0.45);
  }
  expect(addChurn([node(100), node(5)])).toEqual([]);
});
