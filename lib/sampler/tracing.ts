import type { Tally } from "#lib/model/churn.ts";
import type { Info } from "#lib/model/info.ts";
import type { Sample } from "#lib/model/sample.ts";
import { MINUTE, SECOND } from "#lib/model/time.ts";
import { isPassing, isRefusal } from "#lib/redis/connection.ts";
import type { Session } from "#lib/redis/session.ts";
import { safeReplyRows } from "./budget.ts";
import type { IdClock } from "./id-clock.ts";
import { nothingSeen, Tracer } from "./tracer.ts";

const LINGER_MS = 6 * SECOND;

/** Churn that has gone on unchanged for this long is traced only for part of each period. */
const STEADY_AFTER_MS = 2 * MINUTE;
const STEADY = { periodMs: 20 * SECOND, tracedMs: 5 * SECOND, change: 1.5 };

const NO_FILTER = "The server does not answer CLIENT LIST ID, which tracing needs (Redis 6.2 or later).";
const NOT_CONSECUTIVE = "The server's client ids are not consecutive, which tracing needs.";

/** The tally of a second in which churn was not traced has no hosts, and may say why. */
export type TraceResult = Tally & { isTraced: boolean; problem: string | null };

/** Decides when to trace churn, over one session. */
export class Tracing {
  readonly #session: Session;
  readonly #ids: IdClock;
  #tracer: Tracer | null = null;
  #isRefused = false;
  #previous: { id: number; clock: number } | null = null;
  #busyAt = Number.NEGATIVE_INFINITY;
  #lookedBackOn = { seconds: 0, opened: 0 };
  #level = { perSecond: 0, since: 0 };

  constructor(session: Session, ids: IdClock) {
    this.#session = session;
    this.#ids = ids;
  }

  /** Null for a sample without a rate, and for the one that starts a trace, which is told with the next. */
  afterSample(sample: Sample, info: Info, traceAbove: number): TraceResult | null {
    const [previous, clock, id] = [this.#previous, performance.now(), this.#ids.newest ?? 0];
    const perSecond = sample.newConnectionsPerSecond;
    if (!previous || perSecond === null) {
      this.#previous = { id, clock };
      return null;
    }

    const seen = this.#tracer?.collect(id, perSecond);
    const problem =
      this.#ids.newest === null || this.#isRefused ? NO_FILTER : this.#ids.isConsecutive ? null : NOT_CONSECUTIVE;
    const isWanted = this.#isWanted(perSecond, traceAbove, clock) && !problem;
    if (!isWanted) this.#stop();
    const tracer = isWanted
      ? (this.#tracer ?? new Tracer(this.#session, previous.id, perSecond, (seenId) => this.#ids.saw(seenId)))
      : null;
    if (tracer) tracer.maxRows = safeReplyRows(info);
    const seconds = (clock - previous.clock) / SECOND;
    const opened = perSecond * seconds;
    this.#previous = { id, clock };
    if (tracer && tracer !== this.#tracer) return this.#start(tracer, id, { seconds, opened });

    const earlier = this.#lookedBackOn;
    this.#lookedBackOn = { seconds: 0, opened: 0 };
    // What was missed before the trace began is like what came after, if the churn went on.
    if (seen && opened >= earlier.opened / 2) seen.blindSeconds += earlier.seconds;
    const totals = { at: sample.at, seconds: seconds + earlier.seconds, opened: opened + earlier.opened };
    return {
      ...nothingSeen(),
      ...(!problem && seen),
      ...totals,
      isTraced: Boolean(seen) && !problem,
      problem,
    };
  }

  #isWanted(perSecond: number, traceAbove: number, clock: number): boolean {
    if (perSecond >= traceAbove) this.#busyAt = clock;
    const { change, periodMs, tracedMs } = STEADY;
    if (clock - this.#busyAt > LINGER_MS) this.#level.perSecond = 0;
    else if (perSecond > change * this.#level.perSecond) this.#level = { perSecond, since: clock };
    const steadyFor = clock - this.#level.since;
    return this.#level.perSecond > 0 && (steadyFor < STEADY_AFTER_MS || steadyFor % periodMs < tracedMs);
  }

  #start(tracer: Tracer, newestId: number, lookedBackOn: { seconds: number; opened: number }): null {
    [this.#tracer, this.#lookedBackOn] = [tracer, lookedBackOn];
    tracer.run(newestId).catch((error) => {
      if (this.#tracer === tracer) this.#tracer = null;
      if (!isRefusal(error)) this.#session.connection.close(error);
      else this.#isRefused = !isPassing(error);
    });
    return null;
  }

  #stop(): void {
    this.#tracer?.stop();
    this.#tracer = null;
  }
}
