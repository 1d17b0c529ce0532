import { type Info, numberIn } from "#lib/model/info.ts";

/** Scripts, modules and failed TLS handshakes take a few ids that no counter shows. */
const TOLERATED_DRIFT = { ids: 50, share: 0.25 };

/** Each accepted connection takes the next client id, so the server's counter tells which id is the newest. */
export class IdClock {
  /** As of the last INFO. Null where the server does not tell a client its own id. */
  newest: number | null;
  /** False once ids run well ahead of the counter, as behind a hosted service's proxies. */
  isConsecutive = true;
  #accepted: number | null = null;
  #checkedAt = 0;
  #highestListed = 0;

  constructor(ownId: number | null) {
    this.newest = ownId;
  }

  advance(info: Info): void {
    const accepted = numberIn(info, "total_connections_received") ?? 0;
    const before = this.#accepted ?? accepted;
    this.#accepted = accepted;
    if (this.newest === null) return;
    this.newest += accepted < before ? accepted : accepted - before;
    if (this.#highestListed === 0) return;

    // This INFO came after that reply, so no id in it should be ahead of it.
    const drift = Math.max(0, this.#highestListed - this.newest);
    const counted = this.newest - this.#checkedAt;
    // The first check also corrects for those who connected between our own connection and the first INFO.
    const isFirstCheck = this.#checkedAt === 0;
    this.isConsecutive = isFirstCheck || drift <= TOLERATED_DRIFT.ids + TOLERATED_DRIFT.share * counted;
    this.newest += drift;
    [this.#checkedAt, this.#highestListed] = [this.newest, 0];
  }

  /** For the highest id of any reply. */
  saw(id: number): void {
    this.#highestListed = Math.max(this.#highestListed, id);
  }
}
