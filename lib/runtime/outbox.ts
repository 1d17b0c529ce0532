import type { Entry } from "#lib/store/history.ts";
import { log } from "./log.ts";

const BATCH_DELAY_MS = 200;
const RETRY_DELAY_MS = 2000;

/** About an hour of one node. Past this, while the database cannot be written, the oldest entries go. */
const MAX_WAITING = 5000;

/** Gathers entries into batches, and holds on to them while the database cannot be written. */
export class Outbox {
  /** Why the last write failed, until one succeeds. */
  problem: string | null = null;
  readonly #write: (entries: Entry[]) => Promise<void>;
  #waiting: Entry[] = [];
  #timer: NodeJS.Timeout | null = null;
  #writing = Promise.resolve();

  constructor(write: (entries: Entry[]) => Promise<void>) {
    this.#write = write;
  }

  add(entry: Entry): void {
    this.#waiting.push(entry);
    this.#timer ??= setTimeout(() => this.flush(), this.problem ? RETRY_DELAY_MS : BATCH_DELAY_MS);
  }

  /** Resolves once everything added so far has been tried. */
  flush(): Promise<void> {
    this.#timer?.close();
    this.#timer = null;
    this.#writing = this.#writing.then(() => this.#writeWaiting());
    return this.#writing;
  }

  async #writeWaiting(): Promise<void> {
    const batch = this.#waiting.splice(0);
    if (batch.length === 0) return;
    try {
      await this.#write(batch);
      this.problem = null;
    } catch (error) {
      const cause = (error as Error).message.trim().split("\n").at(-1);
      if (!this.problem) log.error({ cause }, "Could not write to the database.");
      this.problem = `History is not being saved: ${cause}`;
      // Client lists are large, and the next one will do.
      this.#waiting = [...batch.filter(({ kind }) => kind !== "clientList"), ...this.#waiting].slice(-MAX_WAITING);
    }
  }
}
