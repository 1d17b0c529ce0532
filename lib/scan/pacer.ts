import { setTimeout as sleep } from "node:timers/promises";
import { type Info, numberIn } from "#lib/model/info.ts";
import { clamp, median } from "#lib/model/math.ts";
import { SECOND } from "#lib/model/time.ts";
import { COST_MS, safeReplyBytes } from "#lib/sampler/budget.ts";

// Work is counted in steps: one key that SCAN returns, or one simple command.

/** Under the promised 10% and 2 ms, as both are estimated from outside. */
const CORE_SHARE = 0.09;
const BATCH_MS = 1;

const STEPS = { least: 50, most: 1000 };
const FASTEST_STEP_MS = 0.0005;
const LONGEST_REST_MS = 5 * SECOND;
const MOST_SLOWDOWN = 16;
const BUSY_CPU_SHARE = 0.8;
const SLOW_ANSWER_MS = 10;
const NEAR_MAXMEMORY_SHARE = 0.9;

/** A command's framing, beside its key. */
const STEP_OVERHEAD_BYTES = 40;

function remember(recent: number[], value: number): void {
  if (recent.push(value) > 9) recent.shift();
}

/** Decides how large a scan's batches are, and how long it rests between them. */
export class Pacer {
  /** Why the scan is going slower than it may. */
  hindrance: string | undefined;
  /** The mean size of a name lately. */
  nameBytes = 100;
  readonly #fullSpeed: boolean;
  readonly #signal: AbortSignal;
  readonly #stepCosts: number[] = [];
  readonly #roundTrips: number[] = [];
  #quickestRoundTrip = Number.POSITIVE_INFINITY;
  #safeBytes = Number.POSITIVE_INFINITY;
  #isNearMaxmemory = false;
  #slowdown = 1;
  #readyAt = 0;
  #cpu: { at: number; seconds: number } | null = null;

  constructor(fullSpeed: boolean, signal: AbortSignal) {
    this.#fullSpeed = fullSpeed;
    this.#signal = signal;
  }

  /** Whether batches may be sent without waiting for those before. Near `maxmemory`, their buffers would evict keys. */
  get mayOverlap(): boolean {
    return this.#fullSpeed && !this.#isNearMaxmemory;
  }

  get batchSteps(): number {
    const byTime = this.mayOverlap ? STEPS.most : BATCH_MS / median(this.#stepCosts) || 2 * STEPS.least;
    const byMemory = this.#safeBytes / (this.nameBytes + STEP_OVERHEAD_BYTES);
    return Math.ceil(Math.min(clamp(byTime, STEPS.least, STEPS.most), byMemory));
  }

  async run<T>(steps: number, send: () => Promise<T>): Promise<T> {
    if (this.mayOverlap) return send();
    const restMs = this.#readyAt - performance.now();
    if (restMs > 0) await sleep(Math.ceil(restMs), null, { signal: this.#signal });
    const sentAt = performance.now();
    const result = await send();
    const busyMs = Math.max(steps * FASTEST_STEP_MS, performance.now() - sentAt - (median(this.#roundTrips) || 0));
    if (steps >= STEPS.least) remember(this.#stepCosts, busyMs / steps);
    const share = (this.#fullSpeed ? 1 : CORE_SHARE) / this.#slowdown / (this.#isNearMaxmemory ? 2 : 1);
    this.#readyAt = sentAt + Math.min(LONGEST_REST_MS, (busyMs + COST_MS.call) / share);
    return result;
  }

  /** Takes in how the server is doing. `roundTripMs` is that of a PING. */
  observe(info: Info, roundTripMs: number): void {
    remember(this.#roundTrips, roundTripMs);
    this.#quickestRoundTrip = Math.min(this.#quickestRoundTrip, roundTripMs);
    const limit = numberIn(info, "maxmemory") || Number.POSITIVE_INFINITY;
    this.#safeBytes = safeReplyBytes(info);
    this.#isNearMaxmemory = (numberIn(info, "used_memory") ?? 0) > limit * NEAR_MAXMEMORY_SHARE;

    const cpuOf = (part: string) => numberIn(info, `${part}_main_thread`) ?? numberIn(info, part) ?? 0;
    const cpu = { at: performance.now(), seconds: cpuOf("used_cpu_sys") + cpuOf("used_cpu_user") };
    const cpuShare = this.#cpu ? ((cpu.seconds - this.#cpu.seconds) * SECOND) / (cpu.at - this.#cpu.at) : 0;
    this.#cpu = cpu;
    const isSlow = roundTripMs > 2 * this.#quickestRoundTrip + SLOW_ANSWER_MS;
    const isStrained = !this.#fullSpeed && (isSlow || cpuShare > BUSY_CPU_SHARE);
    this.#slowdown = clamp(this.#slowdown * (isStrained ? 2 : 0.5), 1, MOST_SLOWDOWN);

    if (this.#slowdown > 1) this.hindrance = "Going slower, as the server is busy.";
    else this.hindrance = this.#isNearMaxmemory ? "Going slower, as the server is near maxmemory." : undefined;
  }
}
