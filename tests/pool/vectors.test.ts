import { describe, expect, test } from "vitest";
import { POOL_CLIENTS } from "#lib/pool/clients.ts";
import { EXPERIMENTS, playExperiment } from "#lib/pool/experiments.ts";
import { COMMONS_POOL_DEFAULTS } from "#lib/pool/settings.ts";
import { playScript } from "#lib/pool/sim/script.ts";

function play(id, settings, moves, serverTimeoutMs = 0) {
  const client = POOL_CLIENTS[id];
  return playScript({ client, settings: { ...client.defaults, ...settings }, serverTimeoutMs }, moves);
}
const playCommons = (settings, moves) => play("jedis", { ...COMMONS_POOL_DEFAULTS, ...settings }, moves);

const sizes = (maxTotal, maxIdle) => ({ maxTotal, maxIdle });
const evictor = (hard) => ({ evictionIntervalMs: 30_000, testsPerEvictionRun: -1, minEvictableIdleMs: hard * 1000 });
const bursts = (count, burst, at) => Array.from({ length: count }, (_, i) => ({ burst, until: at?.(i) }));
const burstThen = (burst, until) => [{ until: 1, burst }, { until }];

const V5 = { ...sizes(8, 8), minIdle: 4, ...evictor(70), testWhileIdle: true };
const V8 = [{ until: 1, burst: 8 }, ...bursts(59, 1, (i) => 6 + 5 * i), { until: 300 }];
const V9 = { maxTotal: 10, minIdle: 5, ...evictor(-1) };

describe("counts measured on commons-pool2", () => {
  // biome-ignore format: a table
  test.each([
    ["V1a", sizes(5, 2), [{ borrow: 5, giveBack: 3 }], [5, 1, 4, 0], { idle: 2 }],
    ["V1b", sizes(5, 2), [{ borrow: 5, giveBack: 3 }, { giveBack: 2 }], [5, 3, 2, 0]],
    ["V2a", sizes(50, 8), bursts(20, 50), [848, 840, 8, 0]],
    ["V2b", sizes(50, 50), bursts(20, 50), [50, 0, 50, 0]],
    ["V2c", sizes(8, 0), bursts(100, 1), [100, 100, 0, 0]],
    ["V3", { ...sizes(50, 50), ...evictor(60) }, bursts(20, 50, (i) => 1 + 120 * i), [1000, 950, 50, 0]],
    ["V4a", { blockWhenExhausted: false }, [{ borrow: 10 }], [8, 0, 8, 2]],
    ["V4b, before the wait ends", { maxWaitMs: 100 }, [{ borrow: 10 }, { until: 0.099 }], [8, 0, 8, 0], { waiting: 2 }],
    ["V4b", { maxWaitMs: 100 }, [{ borrow: 10 }, { until: 0.1 }], [8, 0, 8, 2]],
    ["V4c", sizes(2, 2), [{ borrow: 4, giveBack: 2 }], [2, 0, 2, 0], { idle: 0, inUse: 2, waiting: 0 }],
    ["V5a", V5, burstThen(8, 89), [8, 0, 8, 0], { pings: 16 }],
    ["V5b", V5, burstThen(8, 90), [12, 8, 4, 0], { pings: 16 }],
    ["V5c", V5, burstThen(8, 300), [20, 16, 4, 0], { pings: 36 }],
    ["V6", { ...V5, ...evictor(-1), softMinEvictableIdleMs: 60_000 }, burstThen(8, 300), [8, 4, 4, 0], { pings: 48 }],
    ["V8a", evictor(60), V8, [8, 7, 1, 0]],
    ["V8b", { ...evictor(60), lifo: false }, V8, [8, 0, 8, 0]],
    ["V9a, before the first run", { ...V9, maxIdle: 2 }, [{ until: 29 }], [0, 0, 0, 0]],
    ["V9a", { ...V9, maxIdle: 2 }, [{ until: 30 }], [2, 0, 2, 0]],
    ["V9b", { ...V9, maxIdle: -1 }, [{ until: 30 }], [0, 0, 0, 0]],
    ["V9c", { ...V9, maxIdle: 8 }, [{ borrow: 8 }, { until: 30 }], [10, 0, 10, 0], { idle: 2 }],
    ["V9d", { ...sizes(10, 8), minIdle: 5 }, [{ until: 300 }], [0, 0, 0, 0]],
    ["V10", { testOnBorrow: true }, bursts(100, 1), [1, 0, 1, 0], { pings: 100 }],
  ])("%s", (_, settings, moves, [created, destroyed, open, failed], also = {}) => {
    expect(playCommons(settings, moves).at(-1)).toMatchObject({ created, destroyed, open, failed, ...also });
  });

  test.each([
    [3, [10, 7, 4, 1, 0]],
    [-2, [10, 5, 2, 1, 0]],
    [-1, [10, 0, 0, 0, 0]],
  ])("V7 with %d tests per run", (testsPerEvictionRun, open) => {
    const moves = [{ until: 1, burst: 10 }, ...[60, 90, 120, 150, 180].map((until) => ({ until }))];
    const states = playCommons({ ...sizes(10, 10), ...evictor(60), testsPerEvictionRun }, moves).slice(1);
    expect(states.map((state) => state.open)).toEqual(open);
    expect(states.at(-1)).toMatchObject({ created: 10, destroyed: 10, failed: 0 });
  });
});

describe("other clients", () => {
  const lateBorrow = [
    { until: 1, burst: 5 },
    { until: 100, borrow: 1 },
  ];
  const freshTop = [
    { until: 1, burst: 5 },
    { until: 50, burst: 1 },
    { until: 100, borrow: 1 },
  ];
  const minute = { minEvictableIdleMs: 60_000, maxIdle: 10 };

  // biome-ignore format: a table
  test.each([
    ["redigo keeps none by default", "redigo", {}, bursts(10, 1), { created: 10, open: 0 }],
    ["redigo prunes every stale connection on a borrow", "redigo", minute, freshTop, { created: 5, open: 1 }],
    ["go-redis lets the bottom of the stack linger", "go-redis", minute, freshTop, { created: 5, open: 5 }],
    ["go-redis drops the stale ones that a borrow reaches", "go-redis", minute, lateBorrow, { created: 6, open: 1 }],
    ["go-redis tops up after a borrow", "go-redis", { minIdle: 3 }, [{ borrow: 2 }], { idle: 3, open: 5 }],
    ["Redisson shrinks to its minimum and no further", "redisson", {}, burstThen(60, 20), { created: 60, open: 24 }],
    ["redis-py never shrinks or waits", "redis-py", {}, burstThen(101, 9999), { open: 100, failed: 1 }],
    ["node-redis shrinks after a pause", "node-redis", {}, burstThen(9, 4), { open: 1 }],
    ["node-redis does not under steady traffic", "node-redis", {}, [{ burst: 9 }, ...bursts(9, 1, (i) => 2 * i + 2)], { open: 9 }],
  ])("%s", (_, client, settings, moves, state) => {
    expect(play(client, settings, moves).at(-1)).toMatchObject(state);
  });

  // biome-ignore format: a table
  test.each([
    ["fails a Jedis request", "jedis", { evictionIntervalMs: -1 }, { failed: 1, open: 0 }],
    ["is defeated by testWhileIdle", "jedis", { minEvictableIdleMs: -1 }, { failed: 0, open: 5 }],
    ["is survived by testOnBorrow", "jedis", { evictionIntervalMs: -1, testOnBorrow: true }, { failed: 0, created: 6 }],
    ["makes Lettuce reconnect", "lettuce", {}, { failed: 0, created: 15, open: 5 }],
    ["is defeated by Redisson's pings", "redisson", {}, { failed: 0, created: 24 }],
  ])("a server timeout of 40 s %s", (_, client, settings, state) => {
    expect(play(client, settings, lateBorrow, 40_000).at(-1)).toMatchObject(state);
  });
});

test.each([
  ["exhausted", "failed", [1, 2]],
  ["max-idle", "created", [8, 5]],
  ["eviction", "created", [8, 24, 8]],
  ["150-and-8", "created", [92, 50]],
])("the experiment %s ends as its story says", (id, count, values) => {
  expect(playExperiment(EXPERIMENTS[id]).map(({ states }) => states.at(-1)[count])).toEqual(values);
});
