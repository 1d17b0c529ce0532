import { expect, onTestFinished, test } from "vitest";
import { DEFAULT_SETTINGS } from "#lib/model/settings.ts";
import { DAY } from "#lib/model/time.ts";
import { listPools, readUsage, saveReport } from "#lib/store/pool-usage.ts";
import { applyRetention } from "#lib/store/retention.ts";
import { openTestStore } from "#tests/support/store.ts";

/** One pool that reported at these seconds, each time with that many active. */
async function databaseWith(seconds) {
  const store = await openTestStore();
  onTestFinished(store[Symbol.asyncDispose]);
  const { db, nodeId } = store;
  for (const [index, second] of seconds.entries()) {
    const report = { service: "s", host: "h", process: "", active: second, idle: 0, waiting: 0 };
    await saveReport(db, nodeId, report, { from: (seconds[index - 1] ?? second) * 1000, to: second * 1000 });
  }
  return db;
}

test("a report covers the time since the one before, and a long silence is a gap", async () => {
  const { mean } = await readUsage(await databaseWith([10, 20, 30, 200, 210]), 1, { from: 0, to: 215_000 });
  expect([5, 15, 20, 25, 100, 200, 205].map((second) => mean.active[second])).toEqual([
    null,
    20,
    20,
    30,
    null,
    200,
    210,
  ]);
  expect(mean.meanHoldMs.filter((value) => value !== null)).toEqual([]);
});

test("a long range keeps each point's mean and peak", async () => {
  const { mean, max, stepMs } = await readUsage(await databaseWith([10, 20, 90]), 1, { from: 0, to: DAY });
  expect([stepMs, mean.active[0], max.active[0], mean.active[1]]).toEqual([288_000, 40, 90, null]);
});

test("old reports and silent pools are forgotten", async () => {
  const db = await databaseWith([10, 20]);
  await applyRetention(db, DEFAULT_SETTINGS, 8 * DAY);
  expect([await listPools(db, [1], 0), await db.read.poolUse.count()]).toEqual([[], 0]);
});
