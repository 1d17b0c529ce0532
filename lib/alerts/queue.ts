import { setTimeout as sleep } from "node:timers/promises";
import type { AlertMessage, Delivery } from "#lib/model/alert.ts";
import { DAY, MINUTE, SECOND } from "#lib/model/time.ts";
import { newId } from "#lib/store/ids.ts";
import { SendError } from "./post.ts";

const BACKOFF = { firstMs: SECOND, longestMs: 5 * MINUTE };
const GIVE_UP = { afterMs: DAY, refusals: 3 };
const MAX_WAITING = 500;

type Wiring = {
  send(delivery: Delivery): Promise<void>;
  /** Must not reject: a message goes out even while it cannot be stored. */
  save(delivery: Delivery): Promise<void>;
};

/** One channel's messages, in order, so that none is resolved before it has fired. A dead receiver holds up only its own. */
export class DeliveryQueue {
  readonly #wiring: Wiring;
  readonly #waiting: Delivery[] = [];
  readonly #stopping = new AbortController();

  constructor(wiring: Wiring) {
    this.#wiring = wiring;
  }

  get isEmpty(): boolean {
    return this.#waiting.length === 0;
  }

  async add(channelId: string, message: AlertMessage): Promise<void> {
    const delivery: Delivery = {
      id: newId(),
      channelId,
      message,
      state: "pending",
      createdAt: Date.now(),
      attempts: 0,
      error: null,
    };
    if (this.#waiting.length >= MAX_WAITING)
      Object.assign(delivery, { state: "failed", error: `${MAX_WAITING} messages are already waiting.` });
    else this.resume(delivery);
    await this.#wiring.save(delivery);
  }

  /** For a delivery that is already stored. */
  resume(delivery: Delivery): void {
    if (this.#waiting.push(delivery) === 1) this.#drain();
  }

  stop(): void {
    this.#stopping.abort();
  }

  async #drain(): Promise<void> {
    const { signal } = this.#stopping;
    for (let next = this.#waiting[0]; next && !signal.aborted; next = this.#waiting[0]) {
      await this.#attempt(next);
      await this.#wiring.save(next);
      const waitMs = Math.min(BACKOFF.longestMs, BACKOFF.firstMs * 2 ** (next.attempts - 1));
      if (next.state === "pending") await sleep(waitMs, null, { signal }).catch(() => {});
      else this.#waiting.shift();
    }
  }

  async #attempt(delivery: Delivery): Promise<void> {
    delivery.attempts++;
    try {
      await this.#wiring.send(delivery);
      Object.assign(delivery, { state: "sent", error: null });
    } catch (error) {
      const isRefused = error instanceof SendError && error.isFinal && delivery.attempts >= GIVE_UP.refusals;
      delivery.error = (error as Error).message;
      if (isRefused || Date.now() - delivery.createdAt > GIVE_UP.afterMs) delivery.state = "failed";
    }
  }
}
