import { setTimeout as sleep } from "node:timers/promises";
import type { OwnUse, Reply } from "./connection.ts";

/** As INFO commandstats names them. */
const COMMANDS = (
  "scan memory|usage type pttl object|encoding strlen hlen llen scard zcard xlen info ping select readonly auth " +
  "client|setname client|no-evict client|no-touch client|id config|get slowlog|get"
).split(" ");

const TOTALS = ["opened", "open", "commands", "bytesIn", "bytesOut"] as const;
const [EXCHANGES, HOLDS] = [0, 1];

/** A sample is worth more than its exactness, so it waits no longer for a stalled scan. */
const LONGEST_HOLD_WAIT_MS = 100;

/**
 * What the scans of one node have added to its counters, in memory that the scanning and sampling threads share.
 * They take turns, since a batch in flight while INFO runs could be neither counted nor left out.
 */
export class ScanUse {
  readonly memory: SharedArrayBuffer;
  readonly #turns: Int32Array;
  readonly #counts: Float64Array;

  constructor(memory = new SharedArrayBuffer(8 * (1 + TOTALS.length + COMMANDS.length))) {
    this.memory = memory;
    this.#turns = new Int32Array(memory, 0, 2);
    this.#counts = new Float64Array(memory, 8);
  }

  /** For the scan: talks to the server, but not while the sampler reads its counters. */
  async exchange<T>(talk: () => Promise<T>): Promise<T> {
    for (;;) {
      Atomics.add(this.#turns, EXCHANGES, 1);
      try {
        if (Atomics.load(this.#turns, HOLDS) === 0) return await talk();
      } finally {
        Atomics.sub(this.#turns, EXCHANGES, 1);
      }
      await sleep(1);
    }
  }

  add({ calls = {}, ...totals }: Partial<OwnUse>): void {
    const amounts = [...TOTALS.map((total) => totals[total]), ...COMMANDS.map((name) => calls[name])];
    for (const [index, amount] of amounts.entries()) (this.#counts[index] as number) += amount ?? 0;
  }

  get openConnections(): number {
    return this.#counts[TOTALS.indexOf("open")] as number;
  }

  /** For the sampler: reads counters while the scan keeps still, and counts the scan's part of them as its own. */
  async around<T>(read: () => Promise<Reply<T>>): Promise<Reply<T>> {
    Atomics.add(this.#turns, HOLDS, 1);
    try {
      const heldAt = performance.now();
      const deadline = heldAt + LONGEST_HOLD_WAIT_MS;
      while (Atomics.load(this.#turns, EXCHANGES) > 0 && performance.now() < deadline) await sleep(1);
      const counts = [...this.#counts];
      const waitedMs = performance.now() - heldAt;
      const reply = await read();
      const own = reply.ownBefore;
      for (const total of TOTALS) own[total] = (own[total] ?? 0) + (counts.shift() as number);
      for (const name of COMMANDS) own.calls[name] = (own.calls[name] ?? 0) + (counts.shift() as number);
      // The wait was for the scan, and says nothing of the server.
      return { ...reply, roundTripMs: reply.roundTripMs - waitedMs };
    } finally {
      Atomics.sub(this.#turns, HOLDS, 1);
    }
  }
}
