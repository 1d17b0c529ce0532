import dns from "node:dns/promises";
import { isIP } from "node:net";
import type { Endpoint } from "#lib/model/server.ts";
import { SECOND } from "#lib/model/time.ts";

const LOOK_EVERY_MS = 5 * SECOND;

/** Some names answer with only one of their addresses at a time. */
const MISSES_TO_LEAVE = 3;

/** Notices that a name has left the address that a held connection goes to, as in a hosted service's failover. */
export class DnsWatch {
  /** Where the name points, once it is time to follow it. */
  movedTo: string | null = null;
  readonly #name: string | null;
  readonly #peer: string | undefined;
  #nextAt = performance.now() + LOOK_EVERY_MS;
  #misses = 0;

  constructor({ host, port }: Endpoint, peer: string | undefined) {
    this.#name = port === null || isIP(host) ? null : host;
    this.#peer = peer;
  }

  /** Never waited for, so that a slow resolver costs no sample. */
  async look(wasDemoted: boolean): Promise<void> {
    if (!this.#name || performance.now() < this.#nextAt) return;
    this.#nextAt = Number.POSITIVE_INFINITY;
    const answers = await dns.lookup(this.#name, { all: true }).catch(() => []);
    this.#nextAt = performance.now() + LOOK_EVERY_MS;
    if (answers.some(({ address }) => address === this.#peer)) this.#misses = 0;
    else if (answers[0] && (++this.#misses >= MISSES_TO_LEAVE || wasDemoted)) this.movedTo = answers[0].address;
  }
}
