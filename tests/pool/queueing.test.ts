import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sizeForWaitingShare, waitingShare } from "#lib/pool/queueing.ts";

const demand = (meanInUse, burst) => ({ meanInUse, burst, hold: "exponential" });

test.each([
  [1, 5, 6],
  [10, 19, 22],
  [50, 68, 74],
])("a mean of %d needs %d for 1%% waiting and %d for 0.1%%", (mean, loose, strict) => {
  expect([sizeForWaitingShare(demand(mean, 1), 0.01), sizeForWaitingShare(demand(mean, 1), 0.001)]).toEqual([
    loose,
    strict,
  ]);
});

test("matches Erlang C, and everyone waits in a pool no larger than the mean", () => {
  expect(waitingShare(demand(10, 1), 11)).toBeCloseTo(0.682, 3);
  expect(waitingShare(demand(10, 1), 10)).toBe(1);
});

test("a rare burst waits only for the part that does not fit", () => {
  expect(waitingShare(demand(0.0001, 50), 20)).toBeCloseTo(30 / 50, 3);
});

test("the size found is the smallest that meets the goal, at any scale", async () => {
  const means = fc.integer({ min: -120, max: 45 }).map((tenths) => 10 ** (tenths / 10));
  await fc.assert(
    fc.property(means, fc.integer({ min: 1, max: 10_000 }), (mean, burst) => {
      const size = sizeForWaitingShare(demand(mean, burst), 0.01);
      expect(size).toBeGreaterThan(mean);
      expect(waitingShare(demand(mean, burst), size)).toBeLessThanOrEqual(0.01);
      if (size > 1) expect(waitingShare(demand(mean, burst), size - 1)).toBeGreaterThan(0.01);
      expect(size).toBeGreaterThanOrEqual(sizeForWaitingShare(demand(mean, 1), 0.01));
    }),
  );
});
