import type { EventEmitter } from "node:events";
import { type Info, numberIn } from "#lib/model/info.ts";
import type { Sample } from "#lib/model/sample.ts";
import { SECOND } from "#lib/model/time.ts";
import { isRefusal } from "#lib/redis/connection.ts";
import type { Session } from "#lib/redis/session.ts";
import { ClientListReader } from "./client-list.ts";
import { CommandStatsReader } from "./command-stats.ts";
import type { Observations } from "./observations.ts";
import { SlowlogReader } from "./slowlog.ts";

/** Ticks come a little early or late, and a job should not slip a whole tick for that. */
const TICK_SLACK_MS = 200;
const RETRY_REFUSED_MS = 60 * SECOND;

/** What is read less often than INFO, over one session. A refused command costs only its own part. */
export class Details {
  readonly #session: Session;
  readonly #out: EventEmitter<Observations>;
  readonly #commandStats: CommandStatsReader;
  readonly #slowlog: SlowlogReader;
  readonly #clientList: ClientListReader;
  readonly #dueAt = { commands: 0, slowlog: 0, clients: 0 };
  #running = false;
  #newestId: number | null;
  #accepted: number | null = null;

  constructor(session: Session, out: EventEmitter<Observations>) {
    this.#session = session;
    this.#out = out;
    this.#commandStats = new CommandStatsReader(session.connection);
    this.#slowlog = new SlowlogReader(session);
    this.#clientList = new ClientListReader(session);
    this.#newestId = session.clientId;
  }

  /** Starts whatever is due, and returns at once so that the next sample is not held up. */
  afterSample(_sample: Sample, info: Info, everyMs: number): void {
    this.#followIds(info);
    if (this.#running) return;
    this.#running = true;
    this.#readDue(info, everyMs)
      .catch((error) => this.#session.connection.close(error))
      .finally(() => {
        this.#running = false;
      });
  }

  /** Each accepted connection takes the next client id. */
  #followIds(info: Info): void {
    const accepted = numberIn(info, "total_connections_received") ?? 0;
    const before = this.#accepted ?? accepted;
    if (this.#newestId !== null) this.#newestId += accepted < before ? accepted : accepted - before;
    this.#accepted = accepted;
  }

  async #readDue(info: Info, everyMs: number): Promise<void> {
    await this.#ifDue("commands", everyMs, async () => {
      const window = await this.#commandStats.read();
      if (window) this.#out.emit("commands", window);
    });
    await this.#ifDue("slowlog", everyMs, async () => {
      this.#out.emit("slowCommands", await this.#slowlog.read(info));
    });
    if (!this.#clientList.isRested) return;
    await this.#ifDue("clients", everyMs, async () => {
      this.#out.emit("clients", await this.#clientList.read(info, this.#newestId));
    });
  }

  async #ifDue(job: "commands" | "slowlog" | "clients", everyMs: number, read: () => Promise<void>): Promise<void> {
    const now = performance.now();
    if (now < this.#dueAt[job] - TICK_SLACK_MS) return;
    this.#dueAt[job] = now + everyMs;
    await read().catch((error) => {
      if (!isRefusal(error)) throw error;
      // Each refusal adds to the server's error counts and ACL log.
      if (!/^(BUSY|LOADING)/.test(error.message)) this.#dueAt[job] = now + RETRY_REFUSED_MS;
    });
  }
}
