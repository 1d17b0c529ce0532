import { setTimeout as sleep } from "node:timers/promises";
import { ONE_OF_A_CLUSTER } from "#lib/keys/merge.ts";
import { addressOf } from "#lib/model/client.ts";
import { isUserError, UserError } from "#lib/model/errors.ts";
import type { Info } from "#lib/model/info.ts";
import type { KeyReport, Lazyfree, Progress, ScanOptions } from "#lib/model/keys.ts";
import type { SlowCommand } from "#lib/model/sample.ts";
import type { Target } from "#lib/model/server.ts";
import { MINUTE, SECOND } from "#lib/model/time.ts";
import { BatchConnection } from "#lib/redis/batches.ts";
import { explainFailure } from "#lib/redis/explain.ts";
import { diagnoseFailure } from "#lib/redis/probe.ts";
import { ScanUse } from "#lib/redis/scan-use.ts";
import { openSession, withinHandshakeTime } from "#lib/redis/session.ts";
import { parseInfo, productOf } from "#lib/replies/info.ts";
import { SlowlogReader } from "#lib/sampler/slowlog.ts";
import { Asker } from "./asker.ts";
import { evictsByUse, isReplica, readLazyfree, readQuietly } from "./node-facts.ts";
import { Pacer } from "./pacer.ts";
import { type PageListener, Pass } from "./pass.ts";
import type { ScanSource } from "./source.ts";

const GIVE_UP_AFTER_MS = 2 * MINUTE;
const BACKOFF_MS = { first: 250, longest: 8 * SECOND };

const WOULD_TOUCH =
  "Reading every key's length would change which keys this primary evicts, as it lacks CLIENT NO-TOUCH: scan a replica, or insist with --allow-touch.";

export type ScanHooks = {
  use?: ScanUse;
  /** The server has answered and agreed. */
  onStart?: () => void;
  onPage?: PageListener;
  giveUpAfterMs?: number;
  /** What the report says of why this node was chosen. */
  source?: ScanSource;
};

/** A scan of every key of one node, over a connection of its own that it reopens when it must. */
export class Scan {
  /** The slow log as the scan began. */
  slowCommands: SlowCommand[] = [];
  readonly #target: Target;
  readonly #options: ScanOptions;
  readonly #hooks: ScanHooks;
  readonly #use: ScanUse;
  readonly #cancelling = new AbortController();
  readonly #pacer: Pacer;
  readonly #denied = new Set<string>();
  #connection: BatchConnection | null = null;
  #node: { info: Info; lazyfree: Lazyfree } | null = null;
  #pass: Pass | null = null;
  #outage: { since: number; failures: number; message: string; done: number } | null = null;
  #isComplete = false;

  constructor(target: Target, options: ScanOptions, hooks: ScanHooks = {}) {
    this.#target = target;
    this.#options = options;
    this.#hooks = hooks;
    this.#use = hooks.use ?? new ScanUse();
    this.#pacer = new Pacer(options.fullSpeed, this.#cancelling.signal);
  }

  get progress(): Progress {
    const progress = this.#pass?.progress ?? { done: 0, total: null, secondsLeft: null };
    const isDown = this.#outage?.done === progress.done;
    const hindrance = isDown ? `Reconnecting: ${this.#outage?.message}` : this.#pacer.hindrance;
    return hindrance ? { ...progress, hindrance } : progress;
  }

  /** Of the keys so far. Null until the server has answered. */
  report(): KeyReport | null {
    if (!this.#pass || !this.#node) return null;
    const { info } = this.#node;
    const { note, lazyfree = this.#node.lazyfree } = this.#hooks.source ?? {};
    const { notes, showsEverySize } = this.#pass.gaps(this.#denied);
    if (info.cluster_enabled === "1") notes.push(ONE_OF_A_CLUSTER);
    if (note) notes.push(note);
    else if (isReplica(info)) notes.push("This node is a replica.");
    const [name, product] = [addressOf(this.#target), productOf(info)];
    const report = this.#pass.builder.report(
      { kind: "scan", name, product, at: Date.now(), lazyfree, showsEverySize, notes },
      this.#isComplete,
    );
    return { ...report, ...(this.#pass.tags && { tags: this.#pass.tags.list() }) };
  }

  cancel(): void {
    this.#cancelling.abort();
    this.#connection?.close();
  }

  /** Resolves when the scan is complete or cancelled. */
  async run(): Promise<void> {
    const { signal } = this.#cancelling;
    while (!this.#isComplete && !signal.aborted) {
      try {
        await this.#carryOn();
        this.#isComplete = true;
      } catch (error) {
        if (signal.aborted) return;
        if (isUserError(error)) throw error;
        if (!this.#pass) throw new UserError("cannot_connect", await diagnoseFailure(error, this.#target));
        await sleep(this.#backOff(error, this.#pass.done), null, { signal }).catch(() => {});
      }
    }
  }

  #backOff(error: unknown, done: number): number {
    const message = explainFailure(error, this.#target);
    if (this.#outage?.done !== done) this.#outage = { since: performance.now(), failures: 0, message, done };
    this.#outage.message = message;
    if (performance.now() - this.#outage.since > (this.#hooks.giveUpAfterMs ?? GIVE_UP_AFTER_MS)) {
      throw new UserError("cannot_connect", `The scan stopped part way: ${message}`);
    }
    return Math.min(BACKOFF_MS.longest, BACKOFF_MS.first * 2 ** this.#outage.failures++) * (0.5 + Math.random() / 2);
  }

  async #carryOn(): Promise<void> {
    const { exact: isExact, allowTouch, limits } = this.#options;
    const { onPage } = this.#hooks;
    const { connection, info, isQuiet } = await this.#use.exchange(() => this.#open());
    using _held = connection;
    this.#connection = connection;
    this.#cancelling.signal.throwIfAborted();

    const touchHarms = evictsByUse(info) && !isQuiet && !allowTouch;
    if (isExact && touchHarms) throw new UserError("conflict", WOULD_TOUCH);
    // A cursor means nothing to another process, which orders its keys differently.
    if (!this.#pass || this.#pass.runId !== info.run_id) {
      if (onPage && this.#pass?.done) throw new UserError("cannot_connect", "The server restarted during the scan.");
      this.#pass = new Pass(info, limits, this.#pacer, onPage);
    }
    this.#hooks.onStart?.();
    await this.#pass.run(new Asker(connection, this.#pacer, this.#denied), { isExact, touchHarms });
  }

  /** Its handshake is counted only at its end, so it must not overlap a sample. */
  async #open() {
    const session = await openSession(this.#target);
    const { connection } = session;
    return withinHandshakeTime(connection, async () => {
      const info = parseInfo(String(await connection.call("INFO")));
      // While it loads, its list of databases is incomplete. This fails then, in its own words.
      if (info.loading === "1") await connection.call("DBSIZE");
      const isQuiet = await readQuietly(connection, info);
      if (!this.#node) this.slowCommands = await new SlowlogReader(session).read(info).catch(() => []);
      this.#node = { info, lazyfree: await readLazyfree(connection) };
      return { connection: new BatchConnection(connection, this.#use), info, isQuiet };
    });
  }
}
