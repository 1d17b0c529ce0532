import { expect, test } from "vitest";
import { triage } from "#lib/findings/triage/triage.ts";
import { byMetric } from "#lib/model/sample.ts";
import { DEFAULT_THRESHOLDS } from "#lib/model/thresholds.ts";
import { reportOf, seen } from "./support.ts";

const SPIKE_AT = 40_000;
const HASH = { type: "hash", encoding: "hashtable", length: 1e6, bytes: 6e7 };

/** A calm minute with one bad second. */
function triageOf(keys, { spike, commands = [], source, events } = {}) {
  const calm = {
    ...byMetric(() => 0),
    commandsPerSecond: 1000,
    networkOutPerSecond: 5e4,
    cpuShare: 0.02,
    roundTripMs: 0.2,
    usedMemory: 1e8,
  };
  const seconds = Array.from({ length: 60 }, (_, index) => 1000 * index);
  const observed = {
    samples: seconds.map((at) => ({ ...calm, at, ...(at === SPIKE_AT && { cpuShare: 0.4, ...spike }) })),
    commands: seconds.map((at) => ({ at, seconds: 1, commands: at === SPIKE_AT ? commands : [] })),
    slowCommands: [],
    findings: [],
    scan: keys && reportOf(keys, source),
    events,
  };
  const { summary, causes } = triage(observed, { from: 0, to: 60_000 }, DEFAULT_THRESHOLDS);
  return { headline: summary, ...causes.find(({ cause }) => cause === "big-key") };
}

test("only a dated scan that saw every size rules big keys out", () => {
  expect(triageOf(null).verdict).toBe("unknown");
  expect(triageOf([seen("small")])).toMatchObject({
    verdict: "ruled-out",
    summary: "A scan 40 s earlier found no big key.",
  });
  expect(triageOf([seen("small")], { source: { showsEverySize: false } }).verdict).toBe("unknown");
  expect(triageOf([seen("small")], { spike: { usedMemory: 4e7 } }).verdict).toBe("unknown");
});

test("big keys are cleared while replies stay small, and not once they grow", () => {
  expect(triageOf([seen("table", HASH)]).verdict).toBe("ruled-out");
  expect(triageOf([seen("table", HASH)], { spike: { networkOutPerSecond: 1e8 } }).verdict).toBe("unknown");
});

test("a heavy command points to a big key of its own type", () => {
  const keys = [seen("page", { length: 9e7, bytes: 9e7 }), seen("table", HASH)];
  const commands = [{ name: "hgetall", calls: 50, microseconds: 380_000 }];
  expect(triageOf(keys, { commands })).toMatchObject({ verdict: "explains", key: "table" });
});

test("a big key that was due to expire explains a stall, unless expiry is lazy", () => {
  const [keys, spike] = [[seen("today", { ...HASH, expiresAtMs: SPIKE_AT - 300 })], { expiredKeysPerSecond: 1 }];
  expect(triageOf(keys, { spike })).toMatchObject({ verdict: "explains", key: "today" });
  expect(triageOf(keys, { spike, source: { lazyfree: { expire: true } } }).verdict).not.toBe("explains");
});

test("a spike during a scan is owned up to", () => {
  const scanFrom = (at) => [
    { at, kind: "scan" },
    { at: at + 5000, kind: "scan-end" },
  ];
  expect(triageOf(null, { events: scanFrom(38_000) }).headline).toMatch(/while Poolglass was scanning/);
  for (const at of [1000, 50_000]) expect(triageOf(null, { events: scanFrom(at) }).headline).toMatch(/nothing/);
});
