import type { ClientRow } from "#lib/model/client.ts";
import { type Connection, refusal } from "#lib/redis/connection.ts";
import { parseClientList } from "#lib/replies/client-list.ts";

const MAX_PAGE_IDS = 1000;

type IdentifiedRow = ClientRow & { id: number };

/** The rows of those `ids` that are open, at most `maxRows` in a reply. Refused before Redis 6.2. */
export async function listByIds(connection: Connection, ids: number[], maxRows = MAX_PAGE_IDS) {
  const size = Math.min(maxRows, MAX_PAGE_IDS);
  const rows: IdentifiedRow[] = [];
  for (let start = 0; start < ids.length; start += size) {
    const page = ids.slice(start, start + size);
    const reply = parseClientList(String(await connection.call("CLIENT", "LIST", "ID", ...page)));
    // Some hosted services ignore the filter, and each call would then cost a whole list.
    if (reply.some(({ id }) => id === null || !page.includes(id))) throw refusal("CLIENT LIST ignores its ID filter");
    rows.push(...(reply as IdentifiedRow[]));
  }
  return { rows, calls: Math.ceil(ids.length / size) };
}
