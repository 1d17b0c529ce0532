import type { Socket } from "node:net";
import { sumOf } from "#lib/model/math.ts";
import { type Connection, refusal, SILENCE_TIMEOUT_MS } from "./connection.ts";
import { encodeCommand, Refusal, RespDecoder, type RespValue } from "./resp.ts";
import type { ScanUse } from "./scan-use.ts";

/** Encoded commands, and how many there are of each. */
export type Batch = { text: string; calls: Record<string, number> };

export const batchOf = (name: string, ...args: string[]): Batch => ({
  text: encodeCommand(name, ...args),
  calls: { [name.toLowerCase()]: 1 },
});

/** These pass, and say nothing of the command that got them. */
const NOT_NOW = /^(BUSY|LOADING|MASTERDOWN|CLUSTERDOWN|TRYAGAIN|NOAUTH)\b/;

type Waiting = PromiseWithResolvers<RespValue[]> & { replies: RespValue[]; count: number };

/** Takes over a connection to send it thousands of commands at a time, which through ioredis would cost 4 µs each. */
export class BatchConnection {
  readonly #connection: Connection;
  readonly #socket: Socket;
  readonly #use: ScanUse;
  readonly #waiting: Waiting[] = [];
  #failure: Error | null = null;

  constructor(connection: Connection, use: ScanUse) {
    const { socket, used } = connection.detach();
    this.#connection = connection;
    this.#socket = socket;
    this.#use = use;
    use.add({ ...used, opened: 1, open: 1 });
    const decoder = new RespDecoder((reply) => this.#take(reply));
    socket
      .setEncoding("latin1")
      .setTimeout(SILENCE_TIMEOUT_MS, () => this.#waiting.length > 0 && this.close(new Error("Socket timeout")))
      .on("error", (error) => this.close(error))
      .on("close", () => this.close())
      .on("data", (piece: string) => {
        use.add({ bytesOut: piece.length });
        try {
          decoder.write(piece);
        } catch (error) {
          this.close(error as Error);
        }
      });
  }

  /** One reply for each command. */
  send({ text, calls }: Batch): Promise<RespValue[]> {
    return this.#use.exchange(async () => {
      if (this.#failure) throw this.#failure;
      const count = sumOf(Object.values(calls), Number);
      const waiting: Waiting = { ...Promise.withResolvers(), replies: [], count };
      this.#waiting.push(waiting);
      this.#socket.write(text, "latin1");
      // Counted now, since the server runs the batch even if its replies are read late or never.
      this.#use.add({ commands: count, bytesIn: text.length, calls });
      return waiting.promise;
    });
  }

  #take(reply: RespValue): void {
    const waiting = this.#waiting[0];
    if (!waiting) throw new Error("Protocol error");
    if (reply instanceof Refusal && NOT_NOW.test(reply.message)) {
      throw refusal(reply.message);
    }
    if (waiting.replies.push(reply) === waiting.count) this.#waiting.shift()?.resolve(waiting.replies);
  }

  close(cause = new Error("Connection is closed.")): void {
    if (this.#failure) return;
    this.#failure = cause;
    this.#use.add({ open: -1 });
    this.#connection.close();
    for (const { reject } of this.#waiting.splice(0)) reject(cause);
  }

  [Symbol.dispose](): void {
    this.close();
  }
}
