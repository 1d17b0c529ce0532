import { setTimeout as sleep } from "node:timers/promises";
import { LONGEST_KEPT_NAME } from "#lib/keys/name.ts";
import { largestFirst } from "#lib/keys/report.ts";
import type { Info } from "#lib/model/info.ts";
import { WATCH_LIMITS } from "#lib/model/key-watch.ts";
import type { KeyRef } from "#lib/model/keys.ts";
import { printableKey } from "#lib/model/printable.ts";
import { COST_MS, safeReplyBytes } from "#lib/sampler/budget.ts";
import { type KeyReader, nameOf } from "./key-reader.ts";

/** While a search runs. The rest between searches brings the mean far lower. */
const CORE_SHARE = 0.03;
const MOST_COUNT = 500;
const KEY_COST_MS = 0.0015;
const USUAL_NAME_BYTES = 200;

/** Only `*` is special in a watch's pattern. */
const globOf = (pattern: KeyRef) =>
  Buffer.from(
    nameOf(pattern)
      .toString("latin1")
      .replace(/[?[\]\\]/g, "\\$&"),
    "latin1",
  );

/** The keys that match a pattern, largest first, by a paced SCAN. `keys` is null if the server does not allow that. */
export async function findMatches(reader: KeyReader, pattern: KeyRef, readInfo: () => Info, signal: AbortSignal) {
  const { db } = pattern;
  const sizes = new Map<string, number>();
  let costMs = 0;
  let cursor = "0";
  do {
    const count = Math.ceil(Math.min(MOST_COUNT, safeReplyBytes(readInfo()) / USUAL_NAME_BYTES));
    const page = await reader.inDatabase(db, (attempt) =>
      attempt<[Buffer, Buffer[]]>("SCAN", cursor, "MATCH", globOf(pattern), "COUNT", count),
    );
    if (!page) return { keys: null, isAll: false, costMs };
    cursor = String(page[0]);
    const names = page[1].filter(({ length }) => length <= LONGEST_KEPT_NAME);
    for (const name of names) {
      const bytes = await reader.inDatabase(db, (attempt) => attempt<number>("MEMORY", "USAGE", name));
      sizes.set(printableKey(name), bytes ?? 0);
      await sleep(COST_MS.call / CORE_SHARE, null, { signal });
    }
    const pageMs = COST_MS.call + count * KEY_COST_MS;
    costMs += pageMs + names.length * COST_MS.call;
    await sleep(pageMs / CORE_SHARE, null, { signal });
  } while (cursor !== "0" && sizes.size < WATCH_LIMITS.matchesExamined);

  const keys = Array.from(sizes, ([key, bytes]) => ({ key, bytes })).sort(largestFirst);
  return { keys: keys.map(({ key }) => key), isAll: cursor === "0", costMs };
}
