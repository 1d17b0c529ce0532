import { expect, test } from "vitest";
import { triage } from "#lib/findings/triage/triage.ts";
import { DEFAULT_THRESHOLDS } from "#lib/model/thresholds.ts";
import { startPoolApp } from "#tests/support/apps.ts";
import { sampleAt } from "#tests/support/fixtures.ts";
import { stage } from "#tests/support/stage.ts";

const EVERYTHING = { from: 0, to: Number.MAX_SAFE_INTEGER };

function triageOf(observed, range = EVERYTHING) {
  const { causes, ...result } = triage(
    { commands: [], slowCommands: [], findings: [], ...observed },
    range,
    DEFAULT_THRESHOLDS,
  );
  const explaining = causes.filter(({ verdict }) => verdict === "explains").map(({ cause }) => cause);
  return { ...result, explaining, ...Object.fromEntries(causes.map((cause) => [cause.cause, cause])) };
}

const triageScene = ({ seen, watch }) => triageOf({ ...seen, samples: seen.sample, findings: watch.status.findings });

test("the first founding case: the same traffic, once on a pool that keeps nothing", async () => {
  await using scene = await stage({ redis: { "slowlog-log-slower-than": 100_000 } });
  const load = {
    port: scene.redis.port,
    host: 11,
    name: "cart",
    qps: 3000,
    burst: 120,
    "hold-ms": 1,
    "max-total": 150,
    seconds: 40,
  };
  await using healthy = startPoolApp({ ...load, "max-idle": 150 });
  await expect.poll(() => scene.seen.sample.at(-1).commandsPerSecond).toBeGreaterThan(1000);
  await scene.samples(2);
  scene.seen.sample.length = 0;
  await scene.samples(6);
  await healthy.stop();
  await using _broken = startPoolApp({ ...load, "max-idle": 8 });
  await expect.poll(() => scene.findingsOf("connection-churn")[0]?.kind, { timeout: 30_000 }).toBe("small-max-idle");
  await scene.samples(2);

  const result = triageScene(scene);
  expect(result.summary).toMatch(/^CPU rose from .* because of connection churn/);
  expect(result.churn.summary).toMatch(
    /about equal to commands.* from 127.0.0.11 \(cart\).* Raise maxIdle from about \d/,
  );
  expect(result.traffic).toMatchObject({ verdict: "ruled-out" });
  expect(result["slow-commands"]).toMatchObject({
    verdict: "ruled-out",
    summary: expect.stringMatching(/^The slow log is empty/),
  });
  expect(result["big-key"].verdict).toBe("unknown");
});

test("an SMEMBERS too quick for the slow log is still named", async () => {
  await using scene = await stage({ redis: { "slowlog-log-slower-than": 1_000_000 } });
  await scene.redis.admin.eval("for i = 1, 30000 do redis.call('SADD', 'followers', 'u' .. i) end", 0);
  await scene.samples(2);
  scene.seen.sample.length = 0;
  await scene.samples(5);
  const { socket } = await scene.guilty.open();
  socket.resume();
  scene.every(15, () => socket.write("SMEMBERS followers\r\n"));
  await scene.samples(4);

  const result = triageScene(scene);
  expect(result.explaining).toEqual(["slow-commands", "big-key"]);
  expect(result["slow-commands"].summary).toMatch(/^SMEMBERS took [\d.]+% of the core.* The slow log is empty/);
  await expect.poll(() => scene.findingsOf("slow-command")[0]?.summary).toMatch(/^SMEMBERS takes/);
});

const QUIET = {
  cpuShare: 0.1,
  roundTripMs: 0.3,
  commandsPerSecond: 5000,
  newConnectionsPerSecond: 1,
  forkMs: 0,
  expiredKeysPerSecond: 5,
  evictedKeysPerSecond: 0,
  usedMemory: 1e9,
};

/** A quiet minute with `spike` from second 30 to 32. */
const minuteWith = (spike) =>
  Array.from({ length: 60 }, (_, second) =>
    sampleAt(second * 1000, { ...QUIET, ...(second >= 30 && second < 33 && spike) }),
  );

test.for([
  [{ cpuShare: 0.6, commandsPerSecond: 40_000 }, ["traffic"]],
  [{ roundTripMs: 300, forkMs: 280 }, ["fork"]],
  [{ cpuShare: 0.6, forkMs: 1 }, []],
  [{ cpuShare: 0.4, expiredKeysPerSecond: 90_000 }, ["expiry"]],
  [{ roundTripMs: 800, usedMemory: 8e8 }, ["expiry"]],
])("a spike of %j is explained by %j", ([spike, explaining]) => {
  expect(triageOf({ samples: minuteWith(spike) })).toMatchObject({ isSpike: true, to: 32_500, explaining });
});

test("handshakes are not traffic", () => {
  const window = (second, handshakes) => ({
    at: second * 1000 + 500,
    seconds: 1,
    commands: [
      { name: "get", calls: 5000, microseconds: 5000 },
      ...["auth", "select", "client|setinfo", "ping"].map((name) => ({ name, calls: handshakes, microseconds: 1 })),
    ],
  });
  const samples = minuteWith({ cpuShare: 0.5, newConnectionsPerSecond: 3000, commandsPerSecond: 17_000 });
  const commands = samples.map(({ at, newConnectionsPerSecond }) => window(at / 1000, newConnectionsPerSecond));
  expect(triageOf({ samples, commands })).toMatchObject({
    explaining: ["churn"],
    traffic: { summary: expect.stringMatching(/held at about 5,000/) },
  });
});

test("without command statistics, an empty slow log clears nothing", () => {
  expect(triageOf({ samples: minuteWith({ cpuShare: 0.9 }) })["slow-commands"].verdict).toBe("unknown");
});

test("a range beside the spike has none", () => {
  expect(triageOf({ samples: minuteWith({ cpuShare: 0.9 }) }, { from: 5000, to: 20_000 })).toMatchObject({
    isSpike: false,
    explaining: [],
  });
});

test("handshakes that go on after a spike are not counted into it", () => {
  const openedAt = (at) => (at > 30_000 ? 800 : 0);
  const samples = Array.from({ length: 60 }, (_, index) => 1000 * index).map((at) =>
    sampleAt(at, {
      newConnectionsPerSecond: openedAt(at),
      commandsPerSecond: 1000 + openedAt(at),
      cpuShare: at > 33_000 && at <= 37_000 ? 0.3 : 0.02,
    }),
  );
  const commands = samples.flatMap(({ at }) => {
    const calls = { get: 5000, "client|setname": 5 * openedAt(at) };
    const uses = Object.entries(calls).map(([name, count]) => ({ name, calls: count, microseconds: count }));
    return at % 5000 === 0 ? { at, seconds: 5, commands: uses } : [];
  });
  expect(triageOf({ samples, commands }).traffic.summary).toMatch(/held at about 1,000 /);
});
