import type { Key } from "#lib/model/keys.ts";
import { quoteKey } from "./name.ts";

/** In a command, `@` stands for the key. */
type Remedy = { advice: string; page?: string; trim?: string };

const REMEDIES = new Map<string, Remedy>(
  Object.entries({
    string: {
      advice:
        "Store its parts as separate keys or as a hash's fields, so that each read fetches only what it needs, or compress it.",
      page: "GETRANGE @ 0 1023",
    },
    hash: {
      advice: "Split it into many hashes by a hash of the field name, and read it with HMGET or HSCAN, never HGETALL.",
      page: "HSCAN @ 0 COUNT 100",
    },
    list: {
      advice: "Cap it with LTRIM after each push, or add consumers if it is a queue, and read it in pages with LRANGE.",
      page: "LRANGE @ 0 99",
      trim: "LTRIM @ 1000 -1",
    },
    set: {
      advice:
        "Split it into many sets by a hash of the member, and read it with SISMEMBER or SSCAN, never SMEMBERS. To count visitors, a HyperLogLog takes 12 KB.",
      page: "SSCAN @ 0 COUNT 100",
    },
    zset: {
      advice: "Trim it to the ranks that you show, or split it by period, and read it in pages with ZRANGE.",
      page: "ZRANGE @ 0 99",
      trim: "ZREMRANGEBYRANK @ 0 999",
    },
    stream: {
      advice: "Cap it with MAXLEN ~ on each XADD, and read it with a COUNT.",
      page: "XRANGE @ - + COUNT 100",
      trim: "XTRIM @ MAXLEN ~ 5000",
    },
  }),
);

export function fixFor({ type }: Key, expiryBlocks: boolean): string {
  const advice = REMEDIES.get(type)?.advice ?? "Split it into smaller keys, and read only the part that you need.";
  const expiry = expiryBlocks ? " Turn lazyfree-lazy-expire on before it expires." : "";
  return `${advice} To remove it, use UNLINK, not DEL.${expiry}`;
}

export type KeyCommand = { purpose: string; command: string };

/** For the user to run, one at a time: Poolglass sends none of them. */
export function commandsFor({ db, type, keyBase64, isCut }: Key): KeyCommand[] {
  // Part of a name is the name of another key.
  if (isCut) return [];
  const { page, trim } = REMEDIES.get(type) ?? {};
  const name = quoteKey(Uint8Array.fromBase64(keyBase64));
  const steps: [string, string | false | undefined][] = [
    ["Choose its database", db !== 0 && `SELECT ${db}`],
    ["Read a page", page],
    [`Delete its ${type === "stream" ? "oldest entries" : "first 1,000"}`, trim],
    ["Delete it without blocking", "UNLINK @"],
  ];
  return steps.flatMap(([purpose, form]) => (form ? { purpose, command: form.replace("@", () => name) } : []));
}
