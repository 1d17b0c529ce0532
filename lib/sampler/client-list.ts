import { classify } from "#lib/connections/classify.ts";
import { followSpells, type Spells } from "#lib/connections/spells.ts";
import type { Client, ClientList, ClientRow } from "#lib/model/client.ts";
import { type Info, numberIn } from "#lib/model/info.ts";
import { isPassing, isRefusal } from "#lib/redis/connection.ts";
import { isOwnName, type Session } from "#lib/redis/session.ts";
import { parseClientList } from "#lib/replies/client-list.ts";
import { CLIENT_LIST_SHARE, costOfListing, safeReplyRows } from "./budget.ts";
import type { IdClock } from "./id-clock.ts";
import { listByIds } from "./list-by-ids.ts";

/** Looking through more ids than this, a page at a time, would cost more than the list is worth. */
const MAX_UNKNOWN_IDS = 100_000;
const RETRY_REFUSED_MS = 60_000;

export const NEAR_MAXMEMORY =
  "The client list is skipped: the server is so near maxmemory that the reply could evict keys.";
const NOT_ALLOWED = "The server does not allow CLIENT LIST. Grant this user +client|list.";

export type ClientListResult =
  | {
      list: ClientList;
      spells: Spells;
      /** The address that the server sees Poolglass come from, where something in between has replaced its own. */
      ownProxy: string | null;
    }
  | { problem: string };

/** Reads the client list no more often, and in no bigger replies, than the server can afford. */
export class ClientListReader {
  readonly #session: Session;
  readonly #ids: IdClock;
  #restUntil = 0;
  #spells: Spells | null = null;
  #known = { ids: [] as number[], upTo: 0 };

  constructor(session: Session, ids: IdClock) {
    this.#session = session;
    this.#ids = ids;
  }

  get isRested(): boolean {
    return performance.now() >= this.#restUntil;
  }

  async read(info: Info): Promise<ClientListResult> {
    const pageSize = safeReplyRows(info);
    const fitsOneReply = (numberIn(info, "connected_clients") ?? 0) <= pageSize;
    const [startedAt, newestId] = [performance.now(), this.#ids.newest];
    try {
      const result = fitsOneReply ? await this.#readWhole() : await this.#readPages(pageSize, newestId);
      if (!result) return { problem: NEAR_MAXMEMORY };
      this.#restUntil = startedAt + costOfListing({ ...result, rows: result.rows.length }) / CLIENT_LIST_SHARE;
      return this.#digest(result.rows, newestId);
    } catch (error) {
      if (!isRefusal(error) || isPassing(error)) throw error;
      this.#restUntil = startedAt + RETRY_REFUSED_MS;
      return { problem: fitsOneReply ? NOT_ALLOWED : NEAR_MAXMEMORY };
    }
  }

  /** In place, and with what earlier lists have shown. */
  classify(rows: ClientRow[]): Client[] {
    return classify(rows, (id) => this.#spells?.get(id)?.state === "pinged");
  }

  async #readWhole() {
    return { rows: parseClientList(String(await this.#session.connection.call("CLIENT", "LIST"))), calls: 1, ids: 0 };
  }

  /** Asks for the ids in the last list, then for those issued since. */
  async #readPages(pageSize: number, newestId: number | null) {
    if (newestId === null || newestId - this.#known.upTo > MAX_UNKNOWN_IDS) return null;
    const { ids, upTo } = this.#known;
    // A few ids go to clients that no counter shows, so look a page further.
    const issued = Array.from({ length: Math.max(0, newestId - upTo) + pageSize }, (_, index) => upTo + 1 + index);
    const wanted = [...ids, ...issued];
    return { ...(await listByIds(this.#session.connection, wanted, pageSize)), ids: wanted.length };
  }

  #digest(rows: ClientRow[], newestId: number | null): ClientListResult {
    const { name, clientId, connection } = this.#session;
    const ids = rows.map(({ id }) => id ?? 0);
    const highest = ids.reduce((most, id) => Math.max(most, id), 0);
    this.#ids.saw(highest);
    this.#known = { ids, upTo: Math.max(highest, newestId ?? 0) };

    const own = rows.find((row) => row.name === name || (row.id !== null && row.id === clientId));
    const list = { at: Date.now(), clients: this.classify(rows.filter((row) => row !== own && !isOwnName(row.name))) };
    this.#spells = followSpells(list, this.#spells);
    return { list, spells: this.#spells, ownProxy: own && !connection.isFrom(own) ? own.host : null };
  }
}
