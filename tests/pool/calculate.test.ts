import * as fc from "fast-check";
import { expect, test } from "vitest";
import { calculate } from "#lib/pool/calculate.ts";
import { INPUT_NAMES, readInputs } from "#lib/pool/inputs.ts";
import { inputsWith } from "./support.ts";

const calculateWith = (changes) => calculate(inputsWith(changes));

test("30,000/s at 2 ms gives 60: 100 instances fit under 10,000 and 200 do not", () => {
  const formulaFor = (instances) => calculateWith({ qps: 30_000, holdMs: 2, instances }).formula;
  expect(formulaFor(100)).toMatchObject({ connections: 60, fleetConnections: 6000, fitsMaxclients: true });
  expect(formulaFor(200)).toMatchObject({ connections: 60, fleetConnections: 12_000, fitsMaxclients: false });
});

test("a fleet's rate is divided among its processes", () => {
  expect(calculateWith({ qps: 30_000, rateScope: "fleet", instances: 10 }).formula.connections).toBe(6);
});

test("floating point adds no connection", () => {
  expect(calculateWith({ qps: 50_000, holdMs: 1.1 }).formula.connections).toBe(55);
});

const SOUND = { maxTotal: 100, maxIdle: 100, minIdle: 50, maxWaitMs: 2000, minEvictableIdleMs: -1 };

test.each([
  [{}, []],
  [{ maxIdle: 8, minIdle: 4 }, ["pool-max-idle"]],
  [{ minIdle: 101 }, ["pool-min-idle"]],
  [{ maxIdle: 200, minIdle: 60 }, ["pool-max-idle-unreachable"]],
  [{ blockWhenExhausted: false }, ["pool-wait-unused"]],
  [{ minIdle: 0 }, ["pool-cold-start"]],
  [{ maxWaitMs: -1 }, ["pool-max-wait"]],
  [{ maxWaitMs: -1, blockWhenExhausted: false }, []],
  [{ minEvictableIdleMs: 60_000 }, ["pool-hard-eviction"]],
  [{ evictionIntervalMs: -1 }, ["pool-no-evictor"]],
  [{ serverTimeoutSeconds: 20 }, ["pool-server-timeout"]],
  [{ serverTimeoutSeconds: 40 }, []],
  [{ scenario: "leak" }, ["pool-leak"]],
  [{ client: "lettuce", evictionIntervalMs: 30_000 }, ["pool-multiplexed"]],
  [{ client: "ioredis", maxIdle: 1 }, ["pool-none"]],
  [{ maxTotal: 60, maxIdle: 60 }, ["pool-too-small"]],
  [{ instances: 4 }, ["pool-rate-too-high"]],
  [{ instances: 101, rateScope: "fleet" }, ["pool-over-maxclients"]],
])("%o warns of %o", (changes, rules) => {
  expect(calculateWith({ ...SOUND, ...changes }).findings.map(({ rule }) => rule)).toEqual(rules);
});

test("the budget counts processes, a deploy's overlap and other services", () => {
  const fleet = { qps: 5000, instances: 20, processesPerInstance: 4, deployOverlapPercent: 25 };
  const { needed, fleet: budget } = calculateWith({ ...fleet, otherServices: "billing 20x50, 8 × 16" });
  expect([needed, budget.total, budget.options]).toEqual([19, (80 + 20) * 19 + 1000 + 128, []]);
});

test("a fleet that cannot fit gets options that do", () => {
  const { fleet } = calculateWith({ qps: 5000, instances: 500, deployOverlapPercent: 25 });
  expect(fleet.fits).toBe(false);
  expect(fleet.options.join(" ")).toMatch(/maxclients to 11,875.*at 16, .*without overlap.*on \d+ instances/);
  const instances = Number(/on (\d+) instances/.exec(fleet.options.join())[1]);
  expect(calculateWith({ qps: 2_500_000, rateScope: "fleet", instances, deployOverlapPercent: 25 }).fleet.fits).toBe(
    true,
  );
});

test.each(["30000", " 30,000 ", "30 000", "30_000", "3e4"])("reads %j", (qps) => {
  expect(readInputs({ qps }).inputs.qps).toBe(30_000);
});

test.each([
  ["qps", "0"],
  ["qps", ""],
  ["qps", "Infinity"],
  ["holdMs", "-2"],
  ["holdMs", "1,5"],
  ["holdMs", "0,500"],
  ["holdMs", "600000"],
  ["maxTotal", "0"],
  ["maxIdle", "2.5"],
  ["otherServices", "billing twenty"],
  ["client", "constructor"],
  ["rateScope", "both"],
])("%s = %j gets a message by that field", (name, value) => {
  expect(Object.keys(readInputs({ [name]: value }).errors)).toEqual([name]);
});

test("any text gives a message or an answer without NaN", async () => {
  const text = fc.oneof(fc.string(), fc.double().map(String), fc.integer({ min: -2, max: 500 }).map(String));
  await fc.assert(
    fc.property(fc.constantFrom(...INPUT_NAMES), text, (name, value) => {
      const { inputs, errors } = readInputs({ [name]: value });
      if (inputs) expect(JSON.stringify(calculate(inputs))).not.toMatch(/NaN|null|∞/);
      else expect(Object.values(errors)).toEqual([expect.stringMatching(/\.$/)]);
    }),
  );
});
