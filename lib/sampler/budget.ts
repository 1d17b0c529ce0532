import { type Info, numberIn } from "#lib/model/info.ts";

/** Steady collection may take 0.5% of the server's core. INFO needs little of it, and estimates need a margin. */
const CLIENT_LIST_SHARE = 0.003;

/** Server CPU to format and send one row, and to serve one call of any kind. */
export const ROW_COST_MS = 0.003;
export const CALL_COST_MS = 0.04;

/** A generous size for one row of CLIENT LIST. */
export const ROW_BYTES = 400;

/** A reply this small fits the buffer that the connection already has. */
const FREE_REPLY_BYTES = 16 * 1024;

/** How long to rest after a client list that cost the server `costMs`. */
export const restAfter = (costMs: number) => costMs / CLIENT_LIST_SHARE;

/** The largest reply that cannot push the server over `maxmemory`, where it would evict keys or refuse writes. */
export function safeReplyBytes(info: Info): number {
  const limit = numberIn(info, "maxmemory");
  if (!limit) return Number.POSITIVE_INFINITY;
  // The server builds the reply once and copies it once, and its clients keep writing meanwhile.
  return Math.max(FREE_REPLY_BYTES, (limit - (numberIn(info, "used_memory") ?? limit)) / 4);
}
