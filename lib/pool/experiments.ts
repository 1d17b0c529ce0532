import { POOL_CLIENTS } from "./clients.ts";
import type { PoolSettings } from "./settings.ts";
import { type Move, type PoolState, playScript } from "./sim/script.ts";

/** The same moves on Jedis pools that differ in one way. */
export type Experiment = {
  title: string;
  shared: Partial<PoolSettings>;
  pools: { label: string; settings: Partial<PoolSettings> }[];
  steps: (Move & { story: string })[];
};

export const EXPERIMENTS = {
  exhausted: {
    title: "A pool of 2: block or throw",
    shared: { maxTotal: 2, maxIdle: 2, maxWaitMs: 2000 },
    pools: [
      { label: "blockWhenExhausted true, maxWait 2 s", settings: { blockWhenExhausted: true } },
      { label: "blockWhenExhausted false", settings: { blockWhenExhausted: false } },
    ],
    steps: [
      { borrow: 2, story: "Two requests borrow. Each opens a connection, and the pool is full." },
      { borrow: 2, story: "Two more ask. One pool makes them wait; the other throws “Pool exhausted” at once." },
      { until: 1, giveBack: 1, story: "After a second one connection comes back. The first waiter gets it." },
      { until: 3, story: "maxWait passes, and the other waiter fails. With the default of -1 it would hang." },
    ],
  },
  "max-idle": {
    title: "Borrow 5, return 3",
    shared: { maxTotal: 5 },
    pools: [
      { label: "maxTotal 5, maxIdle 2", settings: { maxIdle: 2 } },
      { label: "maxTotal 5, maxIdle 5", settings: { maxIdle: 5 } },
    ],
    steps: [
      { borrow: 5, story: "Five requests borrow, which opens five connections." },
      { giveBack: 3, story: "Three come back. With maxIdle 2 the third is closed on the spot, so four stay open." },
      { giveBack: 2, story: "The last two come back, and are closed too: two are already idle." },
      { borrow: 5, story: "Five borrow again. The first pool has to reopen three." },
    ],
  },
  eviction: {
    title: "Eviction and minIdle",
    shared: { maxTotal: 8, maxIdle: 8 },
    pools: [
      { label: "minIdle 0, hard eviction at 60 s", settings: {} },
      { label: "minIdle 4, hard eviction at 60 s", settings: { minIdle: 4 } },
      {
        label: "minIdle 4, soft eviction at 60 s",
        settings: { minIdle: 4, minEvictableIdleMs: -1, softMinEvictableIdleMs: 60_000 },
      },
    ],
    steps: [
      { until: 1, burst: 8, story: "A burst of eight comes and goes. Then traffic stops." },
      { until: 60, story: "The evictor has run at 30 s and 60 s. Nothing has been idle for a minute yet." },
      { until: 90, story: "At 90 s hard eviction closes all eight, whatever minIdle is, and then reopens four." },
      { until: 300, story: "By five minutes it has replaced those four every minute. Soft eviction just kept them." },
    ],
  },
  "150-and-8": {
    title: "maxTotal 150, maxIdle 8",
    shared: { maxTotal: 150 },
    pools: [
      { label: "maxTotal 150, maxIdle 8", settings: { maxIdle: 8 } },
      { label: "maxTotal 150, maxIdle 150", settings: { maxIdle: 150 } },
    ],
    steps: [
      { borrow: 50, story: "A burst of 50 opens 50 connections." },
      { giveBack: 50, story: "They come back. With maxIdle 8, 42 are closed." },
      { borrow: 50, story: "The next burst reopens those 42." },
      {
        giveBack: 50,
        story: "And they are closed again. At 40 bursts a second, that is 1,680 new connections a second.",
      },
    ],
  },
} satisfies Record<string, Experiment>;

export type ExperimentId = keyof typeof EXPERIMENTS;

/** Each pool's state after every step. */
export function playExperiment({ shared, pools, steps }: Experiment): { label: string; states: PoolState[] }[] {
  const client = POOL_CLIENTS.jedis;
  return pools.map(({ label, settings }) => ({
    label,
    states: playScript({ client, settings: { ...client.defaults, ...shared, ...settings }, serverTimeoutMs: 0 }, steps),
  }));
}
