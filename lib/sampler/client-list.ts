import { classify } from "#lib/connections/classify.ts";
import type { ClientList, ClientRow } from "#lib/model/client.ts";
import { type Info, numberIn } from "#lib/model/info.ts";
import { isRefusal } from "#lib/redis/connection.ts";
import type { Session } from "#lib/redis/session.ts";
import { parseClientList } from "#lib/replies/client-list.ts";
import { CALL_COST_MS, ROW_BYTES, ROW_COST_MS, restAfter, safeReplyBytes } from "./budget.ts";

/** Looking through more ids than this, a page at a time, would cost more than the list is worth. */
const MAX_UNKNOWN_IDS = 100_000;
const MAX_PAGE_IDS = 1000;
const RETRY_REFUSED_MS = 60_000;

const NEAR_MAXMEMORY = "The client list is skipped: the server is so near maxmemory that the reply could evict keys.";
const NOT_ALLOWED = "The server does not allow CLIENT LIST. Grant this user +client|list.";

export type ClientListResult =
  | { list: ClientList /** When each pinged connection was first seen so. */; pingedSince: Map<number, number> }
  | { problem: string };

/** Reads the client list no more often, and in no bigger replies, than the server can afford. */
export class ClientListReader {
  readonly #session: Session;
  #restUntil = 0;
  #pingedSince = new Map<number, number>();
  #known = { ids: [] as number[], upTo: 0 };

  constructor(session: Session) {
    this.#session = session;
  }

  get isRested(): boolean {
    return performance.now() >= this.#restUntil;
  }

  /** `newestId` estimates the last client id issued. */
  async read(info: Info, newestId: number | null): Promise<ClientListResult> {
    const pageSize = Math.floor(safeReplyBytes(info) / ROW_BYTES);
    const fitsOneReply = (numberIn(info, "connected_clients") ?? 0) <= pageSize;
    const startedAt = performance.now();
    try {
      const result = fitsOneReply ? await this.#readWhole() : await this.#readPages(pageSize, newestId);
      if (!result) return { problem: NEAR_MAXMEMORY };
      this.#restUntil = startedAt + restAfter(result.rows.length * ROW_COST_MS + result.calls * CALL_COST_MS);
      return this.#digest(result.rows, newestId);
    } catch (error) {
      if (!isRefusal(error) || /^(BUSY|LOADING)/.test(error.message)) throw error;
      this.#restUntil = startedAt + RETRY_REFUSED_MS;
      return { problem: fitsOneReply ? NOT_ALLOWED : NEAR_MAXMEMORY };
    }
  }

  async #list(...filter: (string | number)[]): Promise<ClientRow[]> {
    return parseClientList(String(await this.#session.connection.call("CLIENT", "LIST", ...filter)));
  }

  async #readWhole() {
    return { rows: await this.#list(), calls: 1 };
  }

  /** Asks for the ids in the last list, then for those issued since. */
  async #readPages(pageSize: number, newestId: number | null) {
    if (newestId === null || newestId - this.#known.upTo > MAX_UNKNOWN_IDS) return null;
    const { ids, upTo } = this.#known;
    // A few ids go to clients that no counter shows, so look a page further.
    const issued = Array.from({ length: Math.max(0, newestId - upTo) + pageSize }, (_, index) => upTo + 1 + index);
    const wanted = [...ids, ...issued];
    const size = Math.min(pageSize, MAX_PAGE_IDS);
    const rows: ClientRow[] = [];
    for (let start = 0; start < wanted.length; start += size) {
      rows.push(...(await this.#list("ID", ...wanted.slice(start, start + size))));
    }
    return { rows, calls: wanted.length / size };
  }

  #digest(rows: ClientRow[], newestId: number | null): ClientListResult {
    const { name, clientId } = this.#session;
    const at = Date.now();
    const ids = rows.flatMap(({ id }) => id ?? []);
    this.#known = { ids, upTo: ids.reduce((highest, id) => Math.max(highest, id), newestId ?? 0) };

    const theirs = rows.filter((row) => row.name !== name && (row.id === null || row.id !== clientId));
    const clients = classify(theirs, this.#pingedSince);
    const pingedSince = new Map<number, number>();
    for (const { id, class: kind } of clients) {
      if (kind === "pinged" && id !== null) pingedSince.set(id, this.#pingedSince.get(id) ?? at);
    }
    this.#pingedSince = pingedSince;
    return { list: { at, clients }, pingedSince };
  }
}
