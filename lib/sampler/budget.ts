import { type Info, numberIn } from "#lib/model/info.ts";

/** Steady collection may take 0.5% of the server's core. INFO needs little of it, and estimates need a margin. */
export const CLIENT_LIST_SHARE = 0.0025;

/** Tracing may take 3% together with the rest. Light churn gives the fewest sightings, and costs nothing to count. */
export const TRACE_SHARE = { looking: 0.019, lookingAtLightChurn: 0.0245, counting: 0.003 };

/** Server CPU in milliseconds, I/O included: to serve a call, to look up an id, and to format and send a row. */
export const COST_MS = { call: 0.03, id: 0.00015, row: 0.003 };

export const costOfListing = ({ calls, ids, rows }: { calls: number; ids: number; rows: number }) =>
  calls * COST_MS.call + ids * COST_MS.id + rows * COST_MS.row;

/** A generous size for one row of CLIENT LIST. */
const ROW_BYTES = 400;

/** A reply this small fits the buffer that the connection already has. */
const FREE_REPLY_BYTES = 16 * 1024;

/** The largest reply that cannot push the server over `maxmemory`, where it would evict keys or refuse writes. */
export function safeReplyBytes(info: Info): number {
  const limit = numberIn(info, "maxmemory");
  if (!limit) return Number.POSITIVE_INFINITY;
  // The server builds the reply once and copies it once, and its clients keep writing meanwhile.
  return Math.max(FREE_REPLY_BYTES, (limit - (numberIn(info, "used_memory") ?? limit)) / 4);
}

export const safeReplyRows = (info: Info) => Math.floor(safeReplyBytes(info) / ROW_BYTES);

/** From 7.0, the first call of each command allocates about 25 KB of latency statistics, for good. */
const FIRST_CALLS_BYTES = 512 * 1024;

/** Whether our first commands could be what tips the server over `maxmemory`. */
export function isOnTheBrink(info: Info): boolean {
  const room = (numberIn(info, "maxmemory") || Number.POSITIVE_INFINITY) - (numberIn(info, "used_memory") ?? 0);
  const keepsLatencies = !/^[1-6]\./.test(info.redis_version ?? "");
  return keepsLatencies && room > 0 && room < FIRST_CALLS_BYTES && !numberIn(info, "evicted_keys");
}

/** The usual size of a row. Other replies cost about as much for each byte. */
const USUAL_ROW_BYTES = 260;

export const costOfUse = (calls: number, bytes: number) =>
  costOfListing({ calls, ids: 0, rows: bytes / USUAL_ROW_BYTES });
