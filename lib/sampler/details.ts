import type { EventEmitter } from "node:events";
import type { Info } from "#lib/model/info.ts";
import type { Sample } from "#lib/model/sample.ts";
import { HOUR, SECOND } from "#lib/model/time.ts";
import { isPassing, isRefusal } from "#lib/redis/connection.ts";
import type { Session } from "#lib/redis/session.ts";
import { costOfUse } from "./budget.ts";
import { ClientListReader } from "./client-list.ts";
import { CommandStatsReader } from "./command-stats.ts";
import { IdClock } from "./id-clock.ts";
import { Killer } from "./killer.ts";
import type { Observations, Pace } from "./observations.ts";
import { SlowlogReader } from "./slowlog.ts";
import { Tracing } from "./tracing.ts";

/** Ticks come a little early or late, and a job should not slip a whole tick for that. */
const TICK_SLACK_MS = 200;
const RETRY_REFUSED_MS = 60 * SECOND;

type Job = "commands" | "slowlog" | "timeout" | "maxclients" | "clients";

/** Everything but INFO that is done over one session. A refused command costs only its own part. */
export class Details {
  readonly killer: Killer;
  readonly #session: Session;
  readonly #out: EventEmitter<Observations>;
  readonly #ids: IdClock;
  readonly #tracing: Tracing;
  readonly #commandStats: CommandStatsReader;
  readonly #slowlog: SlowlogReader;
  readonly #clientList: ClientListReader;
  readonly #dueAt: Record<Job, number> = { commands: 0, slowlog: 0, timeout: 0, maxclients: 0, clients: 0 };
  #used: { calls: number; bytes: number; at: number } | null = null;
  #running = false;
  #info: Info = {};
  #maxclients: string | undefined;

  constructor(session: Session, out: EventEmitter<Observations>) {
    this.#session = session;
    this.#out = out;
    this.#ids = new IdClock(session.clientId);
    this.#tracing = new Tracing(session, this.#ids);
    this.#commandStats = new CommandStatsReader(session.connection);
    this.#slowlog = new SlowlogReader(session);
    this.#clientList = new ClientListReader(session, this.#ids);
    this.killer = new Killer(
      session.connection,
      (rows) => this.#clientList.classify(rows),
      () => this.#readClients(),
    );
  }

  /** Adds the limit that INFO lacks before Redis 6.2, where CONFIG GET has told it. */
  complete(info: Info): void {
    if (this.#maxclients) info.maxclients ??= this.#maxclients;
  }

  /** Comes before the sample is told to anyone, so that it is judged with its own trace. */
  trace(sample: Sample, info: Info, { traceAbove }: Pace): void {
    this.#info = info;
    this.#ids.advance(info);
    const result = this.#tracing.afterSample(sample, info, traceAbove);
    if (result) this.#out.emit("trace", result);
  }

  /** Starts whatever is due, and returns at once so that the next sample is not held up. */
  readDue({ detailSeconds }: Pace): void {
    if (this.#running) return;
    this.#running = true;
    this.#readDue(detailSeconds * SECOND)
      .catch((error) => this.#session.connection.close(error))
      .finally(() => {
        this.#running = false;
      });
  }

  async #readDue(everyMs: number): Promise<void> {
    await this.#ifDue("commands", everyMs, async () => {
      this.#tellCost();
      const window = await this.#commandStats.read();
      if (window) this.#out.emit("commands", window);
    });
    await this.#ifDue("slowlog", everyMs, async () => {
      this.#out.emit("slowCommands", await this.#slowlog.read(this.#info));
    });
    await this.#ifDue("timeout", HOUR, async () => {
      const [, seconds] = await this.#session.connection.call<Buffer[]>("CONFIG", "GET", "timeout");
      if (seconds) this.#out.emit("timeout", Number(seconds));
    });
    if (this.#maxclients || !this.#info.maxclients) {
      await this.#ifDue("maxclients", everyMs, async () => {
        const [, limit] = await this.#session.connection.call<Buffer[]>("CONFIG", "GET", "maxclients");
        this.#maxclients = limit?.toString();
      });
    }
    if (this.#clientList.isRested) await this.#ifDue("clients", everyMs, () => this.#readClients());
  }

  #tellCost(): void {
    const [before, now] = [this.#used, { ...this.#session.connection.traffic, at: performance.now() }];
    this.#used = now;
    if (!before) return;
    const [calls, bytes, ms] = [now.calls - before.calls, now.bytes - before.bytes, now.at - before.at];
    this.#out.emit("cost", {
      callsPerSecond: (calls * SECOND) / ms,
      bytesPerSecond: (bytes * SECOND) / ms,
      coreShare: costOfUse(calls, bytes) / ms,
    });
  }

  async #readClients() {
    const result = await this.#clientList.read(this.#info);
    this.#out.emit("clients", result);
    return result;
  }

  async #ifDue(job: Job, everyMs: number, read: () => Promise<unknown>): Promise<void> {
    const now = performance.now();
    if (now < this.#dueAt[job] - TICK_SLACK_MS) return;
    this.#dueAt[job] = now + everyMs;
    await read().catch((error) => {
      if (!isRefusal(error)) throw error;
      // Each refusal adds to the server's error counts and ACL log.
      if (!isPassing(error)) this.#dueAt[job] = now + Math.max(everyMs, RETRY_REFUSED_MS);
    });
  }
}
