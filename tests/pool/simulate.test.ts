import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { calculate } from "#lib/pool/calculate.ts";
import { POOL_CLIENTS } from "#lib/pool/clients.ts";
import { readInputs } from "#lib/pool/inputs.ts";
import { churnCurve } from "#lib/pool/lab.ts";
import { waitingShare } from "#lib/pool/queueing.ts";
import { finish } from "#lib/pool/sim/simulate.ts";
import recorded from "#tests/corpus/pool-runs.json" with { type: "json" };
import { inputsWith, recommendFor, runWith } from "./support.ts";

const BURSTY = { qps: 2000, burst: 50, holdMs: 5, maxTotal: 150, maxIdle: 8 };
const sized = (size) => ({ maxTotal: size, maxIdle: size });

test.each(recorded)("agrees with a real pool: $workload.qps/s, $settings.maxIdle idle", (run) => {
  const { outcome } = runWith({ ...run.workload, ...run.settings });
  const { createdPerSecond, failedShare } = run.measured;
  expect(Math.abs(outcome.createdPerSecond - createdPerSecond)).toBeLessThanOrEqual(0.2 * createdPerSecond + 0.1);
  expect(Math.abs(outcome.failedShare - failedShare)).toBeLessThan(0.03);
});

describe("agrees with queueing theory", () => {
  test("Erlang B", () => {
    const { outcome } = runWith({ qps: 1000, holdMs: 10, ...sized(10), blockWhenExhausted: false });
    expect(outcome.failedShare).toBeCloseTo(0.215, 1.7);
  });

  test("Erlang C, with its mean and p99 wait", () => {
    const { outcome } = runWith({ qps: 1000, holdMs: 10, ...sized(14) }, { requests: 500_000 });
    const waiting = 0.1741;
    expect(outcome.meanWaitMs / ((waiting * 10) / 4)).toBeCloseTo(1, 0.7);
    expect(outcome.p99WaitMs / ((Math.log(waiting / 0.01) * 10) / 4)).toBeCloseTo(1, 0.7);
  });

  test.each(["exponential", "fixed"])("bursts with %s holds", (hold) => {
    const { outcome } = runWith({ qps: 4000, holdMs: 5, burst: 10, hold, ...sized(45) }, { requests: 400_000 });
    expect(outcome.exhaustedShare / waitingShare({ meanInUse: 20, burst: 10, hold }, 45)).toBeCloseTo(1, 0.4);
  });
});

test("a seed repeats its run, and another seed does not", () => {
  const run = (seed) => runWith(BURSTY, { requests: 5000, seed });
  expect(run(1)).toEqual(run(1));
  expect(run(2)).not.toEqual(run(1));
});

test("overload is a result", () => {
  expect(runWith({ ...sized(8) }).outcome).toMatchObject({ overloaded: true, meanWaitMs: null });
});

test.each([20, 2000, 60_000])("with a maxWait of %d ms, overload fails the excess", (maxWaitMs) => {
  const { outcome } = runWith({ qps: 1000, holdMs: 20, ...sized(10), maxWaitMs });
  expect(outcome.failedShare).toBeCloseTo(0.5, 1.3);
  expect(outcome.meanWaitMs).toBeGreaterThan(0.7 * maxWaitMs);
});

describe("events", () => {
  const CALM = { qps: 1000, holdMs: 5, ...sized(20), maxWaitMs: 100, eventMs: 1000 };

  test.each([
    ["spike", { spikeFactor: 8 }],
    ["stall", {}],
  ])("a %s fills the pool, fails requests and passes", (scenario, more) => {
    const { outcome, timeline } = runWith({ ...CALM, scenario, ...more });
    expect([timeline[5].waiting, timeline[25].inUse, timeline.at(-1).waiting]).toEqual([0, 20, 0]);
    expect(outcome.failedShare).toBeGreaterThan(0.15);
  });

  test("a leak drains the pool for good", () => {
    const { timeline } = runWith({ ...CALM, scenario: "leak", leakPercent: 1 });
    expect(timeline[5].waiting).toBe(0);
    expect(timeline.at(-1)).toMatchObject({ inUse: 20, idle: 0 });
  });
});

test("churn falls from the request rate to nothing as maxIdle grows", () => {
  const churn = finish(churnCurve(inputsWith(BURSTY), POOL_CLIENTS.jedis)).map((point) => point.createdPerSecond);
  expect(churn).toEqual(churn.toSorted((a, b) => b - a));
  expect(churn[0]).toBeGreaterThan(1600);
  expect(churn.at(-1)).toBeLessThan(20);
});

describe("recommendation", () => {
  test.each(Object.keys(POOL_CLIENTS))("for %s meets the goals and passes review", (client) => {
    const traffic = { qps: 2000, burst: 50, holdMs: 5, client, serverTimeoutSeconds: 45 };
    const { settings, reasons } = recommendFor(traffic);
    const { outcome } = runWith({ ...traffic, ...settings }, { requests: 200_000 });
    expect(outcome.exhaustedShare).toBeLessThan(0.015);
    expect(outcome.createdPerSecond).toBeLessThan(0.3);
    expect(outcome.failedShare).toBe(0);
    const { findings } = calculate(inputsWith({ ...traffic, ...settings }));
    expect(findings.map(({ rule }) => rule).filter((rule) => rule !== "pool-multiplexed")).toEqual([]);
    const changed = Object.keys(settings).filter((name) => settings[name] !== POOL_CLIENTS[client].defaults[name]);
    expect(Object.keys(reasons)).toEqual(expect.arrayContaining(changed));
  });

  test("allowing some churn lowers maxIdle to what just meets it", () => {
    const { settings } = recommendFor({ ...BURSTY, goalChurn: 200 });
    const churnAt = (maxIdle) => runWith({ ...BURSTY, ...settings, maxIdle }).outcome.createdPerSecond;
    expect(settings.maxIdle).toBeLessThan(settings.maxTotal);
    expect(churnAt(settings.maxIdle)).toBeLessThan(200);
    expect(churnAt(Math.floor(settings.maxIdle * 0.7))).toBeGreaterThan(200);
  });

  test("is sized for the spike", () => {
    expect(recommendFor({ qps: 5000, holdMs: 2, scenario: "spike", spikeFactor: 5 }).settings.maxTotal).toBe(68);
  });
});

test("extreme inputs end, with finite figures", async () => {
  const among = fc.constantFrom;
  const extremes = fc.record({
    client: among(...Object.keys(POOL_CLIENTS)),
    qps: among(0.001, 7, 30_000, 1e8),
    holdMs: among(0.001, 2, 600_000),
    burst: among(1, 300),
    scenario: among("steady", "spike", "stall", "leak"),
    eventMs: among(1, 600_000),
    spikeFactor: among(1, 100),
    connectMs: among(0, 10_000),
    serverTimeoutSeconds: among(0, 1),
    maxTotal: among(1, 50, -1),
    maxIdle: among(0, 50, -1),
    minIdle: among(0, 10_000),
    maxWaitMs: among(0, 5, -1),
    minEvictableIdleMs: among(0.00009, 60_000, -1),
    evictionIntervalMs: among(0.001, 30_000, -1),
  });
  await fc.assert(
    fc.property(extremes, (changes) => {
      fc.pre(readInputs(changes).inputs !== undefined);
      const { outcome, timeline } = runWith(changes, { requests: 1000 });
      const numbers = [outcome, ...timeline].flatMap(Object.values).filter((value) => typeof value === "number");
      expect(numbers.filter((value) => !(value >= 0 && value < Infinity))).toEqual([]);
    }),
    { numRuns: 8 },
  );
});
