import { type Batch, type BatchConnection, batchOf } from "#lib/redis/batches.ts";
import { encodeForEach, Refusal, type RespValue } from "#lib/redis/resp.ts";
import type { Pacer } from "./pacer.ts";
import type { ScannedKey } from "./scanned-key.ts";

/** One command for each of some keys. */
export type Question = {
  /** Such as "MEMORY USAGE". */
  command: string;
  /** What follows the key. */
  options?: string[];
  keys: ScannedKey[];
  /** The work for the server, where it is more than one step. */
  stepsFor?(key: ScannedKey): number;
  take(key: ScannedKey, reply: string | number | null): void;
};

/** Puts questions to the server in paced batches, and stops asking what it refuses. */
export class Asker {
  /** The commands that the server does not allow. */
  readonly denied: Set<string>;
  readonly #connection: BatchConnection;
  readonly #pacer: Pacer;

  constructor(connection: BatchConnection, pacer: Pacer, denied: Set<string>) {
    this.#connection = connection;
    this.#pacer = pacer;
    this.denied = denied;
  }

  send(batch: Batch, steps = 1): Promise<RespValue[]> {
    return this.#pacer.run(steps, () => this.#connection.send(batch));
  }

  roundTripMs(): Promise<number> {
    return this.#pacer.run(1, async () => {
      const sentAt = performance.now();
      await this.#connection.send(batchOf("PING"));
      return performance.now() - sentAt;
    });
  }

  async ask(...questions: Question[]): Promise<void> {
    const exchanges: Promise<void>[] = [];
    for (const exchange of this.#batches(questions)) {
      exchanges.push(exchange);
      if (!this.#pacer.mayOverlap) await exchange;
    }
    await Promise.all(exchanges);
  }

  *#batches(questions: Question[]): Generator<Promise<void>> {
    let parts: Question[] = [];
    let steps = 0;
    for (const question of questions) {
      const { command, keys, stepsFor } = question;
      for (let next = 0; next < keys.length && !this.denied.has(command); ) {
        // SCAN returns a few more keys than it is asked for, and those are not worth a batch of their own.
        const most = this.#pacer.batchSteps * 1.1;
        const first = next;
        for (; next < keys.length && (steps < most || next === first); next++)
          steps += stepsFor?.(keys[next] as ScannedKey) ?? 1;
        parts.push({ ...question, keys: keys.slice(first, next) });
        if (steps < most) continue;
        yield this.#exchange(parts, steps);
        [parts, steps] = [[], 0];
      }
    }
    if (steps > 0) yield this.#exchange(parts, steps);
  }

  async #exchange(parts: Question[], steps: number): Promise<void> {
    const batch: Batch = { text: "", calls: {} };
    for (const { command, options = [], keys } of parts) {
      const name = command.replace(" ", "|").toLowerCase();
      batch.text += encodeForEach(
        command.split(" "),
        keys.map(({ text }) => text),
        options,
      );
      batch.calls[name] = (batch.calls[name] ?? 0) + keys.length;
    }
    const replies = await this.send(batch, steps);
    let index = 0;
    for (const { command, keys, take } of parts) {
      for (const key of keys) {
        const reply = replies[index++];
        if (reply instanceof Refusal) this.#noteRefusal(command, key, reply.message);
        else take(key, reply as string | number | null);
      }
    }
  }

  #noteRefusal(command: string, key: ScannedKey, message: string): void {
    if (/^(MOVED|ASK) /.test(message)) key.state = "gone";
    else if (/^NOPERM.* access /.test(message)) key.state = "hidden";
    // A key may change its type between two commands.
    else if (!message.startsWith("WRONGTYPE")) this.denied.add(command);
  }
}
