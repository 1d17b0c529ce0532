import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { breakBetween, type Reading, toSample } from "#lib/connections/rates.ts";
import { UserError } from "#lib/model/errors.ts";
import { formatDuration } from "#lib/model/format.ts";
import { type Info, numberIn } from "#lib/model/info.ts";
import { clamp } from "#lib/model/math.ts";
import type { NodeState, Target } from "#lib/model/server.ts";
import { floorTo, SECOND } from "#lib/model/time.ts";
import { isRefusal } from "#lib/redis/connection.ts";
import { DnsWatch } from "#lib/redis/dns-watch.ts";
import { causeOf, explainFailure, sentenceFor } from "#lib/redis/explain.ts";
import { diagnoseFailure } from "#lib/redis/probe.ts";
import type { ScanUse } from "#lib/redis/scan-use.ts";
import { introduce, openSignedIn, type Session } from "#lib/redis/session.ts";
import { parseInfo } from "#lib/replies/info.ts";
import { isOnTheBrink } from "./budget.ts";
import { NEAR_MAXMEMORY } from "./client-list.ts";
import { Details } from "./details.ts";
import type { Killer } from "./killer.ts";
import type { Observations, Pace } from "./observations.ts";

const STALLED_AFTER_MS = 3 * SECOND;
const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 8 * SECOND;

/** Samples one node over one held connection until stopped, and reconnects when it must. */
export class Sampler extends EventEmitter<Observations> {
  pace: Pace;
  scanUse: ScanUse | null = null;
  #target: Target;
  /** Aborted to leave one address for another, and to stop. */
  #stay = new AbortController();
  readonly #stopping = new AbortController();
  #session: Session | null = null;
  #killer: Killer | null = null;
  #state: NodeState = { kind: "connecting" };
  #failures = 0;
  #lastInfo: Info | null = null;
  #lastSeenAt: number | null;

  /** `lastSeenAt` is when an earlier run last sampled this node, to notice a restart since. */
  constructor(target: Target, pace: Pace, lastSeenAt: number | null = null) {
    super();
    this.#target = target;
    this.pace = pace;
    this.#lastSeenAt = lastSeenAt;
  }

  /** Resolves once stopped. */
  async run(): Promise<void> {
    while (!this.#stopping.signal.aborted) {
      this.#stay = new AbortController();
      const { signal } = this.#stay;
      try {
        this.#session = { connection: await openSignedIn(this.#target), name: "", clientId: null };
        this.#session.connection.scanUse = this.scanUse;
        using _held = this.#session.connection;
        await this.#sampleForever(this.#session);
      } catch (error) {
        if (signal.aborted) continue;
        await this.#fail(error);
        const longest = Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** this.#failures++);
        await sleep(longest * (0.5 + Math.random() / 2), null, { signal }).catch(() => {});
      }
    }
  }

  /** For others to ask small questions on, while the node is up. */
  get session(): Session | null {
    return this.#state.kind === "up" ? this.#session : null;
  }

  get killer(): Killer {
    if (this.#killer && this.#state.kind === "up") return this.#killer;
    throw new UserError("conflict", "Poolglass has no working connection to this server just now.");
  }

  get target(): Target {
    return this.#target;
  }

  /** Carries on at another address. With a `failover` to tell of, it is another process, and its counters are no restart. */
  moveTo(target: Target, failover?: string): void {
    this.#target = target;
    this.#failures = 0;
    if (failover) {
      [this.#lastInfo, this.#lastSeenAt] = [null, null];
      this.emit("event", { at: Date.now(), kind: "failover", message: failover });
    }
    if (this.#state.kind === "up") this.#setState({ kind: "connecting" });
    this.#leave();
  }

  stop(): void {
    this.#stopping.abort();
    this.#leave();
  }

  #leave(): void {
    this.#stay.abort();
    this.#session?.connection.close();
  }

  async #sampleForever(session: Session): Promise<never> {
    const { signal } = this.#stay;
    const name = new DnsWatch(this.#target, session.connection.peer);
    let wasPrimary = false;
    let details: Details | null = null;
    this.#killer = null;
    // Ticks keep clear of the second's edges, so that timer jitter cannot move a sample into its neighbour.
    const phaseMs = clamp(Date.now() % SECOND, 50, 700);
    let previous: Reading | null = null;
    for (;;) {
      if (name.movedTo) this.moveTo(this.#target, `${this.#target.host} now points to ${name.movedTo}.`);
      signal.throwIfAborted();
      const reading = await this.#read(session);
      if (reading) {
        details?.complete(reading.info);
        const sample = toSample(reading, previous);
        this.#noteBreak(reading);
        this.#setState({ kind: "up" });
        // A connection that is cut after every first reply must still back off.
        if (previous) this.#failures = 0;
        previous = reading;
        wasPrimary ||= reading.info.role === "master";
        name.look(wasPrimary && reading.info.role !== "master");
        details ??= await this.#beginDetails(session, reading.info);
        details?.trace(sample, reading.info, this.pace);
        this.emit("sample", sample, reading.info);
        details?.readDue(this.pace);
        if (!details) this.emit("clients", { problem: NEAR_MAXMEMORY });
      }
      const stepMs = this.pace.sampleSeconds * SECOND;
      await sleep(stepMs - (Date.now() % stepMs) + phaseMs, null, { signal });
    }
  }

  /** Null while INFO is all that the server can afford. */
  async #beginDetails(session: Session, info: Info): Promise<Details | null> {
    using _stall = this.#watchForStall();
    const { connection } = session;
    const knowsUs = async () =>
      String(await connection.attempt("INFO", "commandstats")).includes("cmdstat_client|no-evict");
    if (isOnTheBrink(info) && !(await knowsUs())) return null;
    const details = new Details(Object.assign(session, await introduce(connection)), this);
    this.#killer = details.killer;
    return details;
  }

  #watchForStall(): Disposable {
    return setTimeout(() => this.#goDown("down", sentenceFor("silent", this.#target)), STALLED_AFTER_MS);
  }

  /** Null where the server refuses for now, and the connection is worth keeping. */
  async #read({ connection }: Session): Promise<Reading | null> {
    using _stall = this.#watchForStall();
    try {
      const { value, roundTripMs, ownBefore } = await connection.request("INFO");
      const at = floorTo(Date.now(), this.pace.sampleSeconds * SECOND);
      const own = { ...ownBefore, connections: 1 + (ownBefore.open ?? 0) };
      return { at, clock: performance.now() / SECOND, info: parseInfo(String(value)), own, roundTripMs };
    } catch (error) {
      if (!isRefusal(error) || causeOf(error) !== "busy") throw error;
      this.#goDown("down", explainFailure(error, this.#target));
      return null;
    }
  }

  #noteBreak({ at, info }: Reading): void {
    const startedAt = at - (numberIn(info, "uptime_in_seconds") ?? Number.POSITIVE_INFINITY) * SECOND;
    const restartedUnwatched = this.#lastSeenAt !== null && startedAt > this.#lastSeenAt + SECOND;
    const kind = this.#lastInfo ? breakBetween(this.#lastInfo, info) : restartedUnwatched && "restart";
    if (kind === "restart") {
      // After a failover behind one address, the new server has been up for long.
      const since = Math.max(startedAt, this.#state.kind === "down" ? this.#state.since : 0);
      this.emit("event", { at: since > 0 ? since : at, kind, message: "The server restarted or was replaced." });
    } else if (kind) {
      this.emit("event", { at, kind, message: "The server's counters were reset, as CONFIG RESETSTAT does." });
    }
    if (this.#lastInfo?.role && info.role !== this.#lastInfo.role) {
      this.emit("event", {
        at,
        kind: "failover",
        message: `The server became a ${info.role === "master" ? "primary" : "replica"}.`,
      });
    }
    this.#lastInfo = info;
  }

  async #fail(error: unknown): Promise<void> {
    // Once it has worked, TLS is not the cause, and a troubled server needs no second connection.
    const message = this.#lastInfo ? explainFailure(error, this.#target) : await diagnoseFailure(error, this.#target);
    this.#goDown(causeOf(error) === "full" ? "full" : "down", message);
  }

  #goDown(kind: "down" | "full", message: string): void {
    this.#setState({ kind, message, since: "since" in this.#state ? this.#state.since : Date.now() });
  }

  #setState(state: NodeState): void {
    const before = this.#state;
    if (this.#stopping.signal.aborted || (before.kind === "up" && state.kind === "up")) return;
    this.#state = state;
    if ("since" in state && !("since" in before)) {
      this.emit("event", { at: state.since, kind: "outage", message: state.message });
    } else if ("since" in before && state.kind === "up") {
      const message = `Answering again after ${formatDuration((Date.now() - before.since) / SECOND)}.`;
      this.emit("event", { at: Date.now(), kind: "recovery", message });
    }
    this.emit("state", state);
  }
}
