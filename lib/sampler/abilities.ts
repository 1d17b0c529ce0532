import type { Ability } from "#lib/model/acl.ts";
import { escapeControls } from "#lib/model/printable.ts";
import { type Connection, isRefusal } from "#lib/redis/connection.ts";

const NO_KEY = "poolglass:no-such-key";

/** Each does no work. Where a command must be given something to act on, `expects` is the complaint of a server that allows it. */
const TRIALS: { feature: string; words: string[]; expects?: RegExp }[] = [
  { feature: "CPU by command", words: ["INFO", "commandstats"] },
  { feature: "Connections, and findings about them", words: ["CLIENT", "LIST", "TYPE", "master"] },
  { feature: "Tracing churn to a host", words: ["CLIENT", "LIST", "ID", "1"] },
  { feature: "Slow commands", words: ["SLOWLOG", "GET", "0"] },
  { feature: "Reading timeout and lazyfree", words: ["CONFIG", "GET", "timeout"] },
  { feature: "Killing connections", words: ["CLIENT", "KILL", "ID", "none"], expects: /client-id|not an integer/ },
  // A real page could meet a huge expired key, and free it.
  { feature: "Key scans", words: ["SCAN", "none"], expects: /invalid cursor/ },
  { feature: "Key memory", words: ["MEMORY", "USAGE", NO_KEY] },
  { feature: "Key lengths and watches", words: ["STRLEN", NO_KEY] },
  { feature: "HyperLogLog counts", words: ["PFCOUNT", NO_KEY] },
  { feature: "Serialized length", words: ["DEBUG", "OBJECT", NO_KEY], expects: /no such key/ },
];

const REASONS: [RegExp, string][] = [
  [/^NOPERM/, "Not permitted to this user."],
  [/unknown command/i, "Blocked or renamed on this server, as hosted services do."],
  [/DEBUG command not allowed/, "Disabled by enable-debug-command."],
  [/syntax error|unknown subcommand/i, "This version does not have it."],
];

/** Finds out what a server allows by trying, since versions and hosting say too little. */
export function tryAbilities(connection: Connection): Promise<Ability[]> {
  return Array.fromAsync(TRIALS, async ({ feature, words, expects }) => {
    const why = await connection.call(...words).then(
      () => null,
      (error) => {
        if (!isRefusal(error)) throw error;
        // Being sent to another node means that the command itself was taken.
        if (expects?.test(error.message) || /^(MOVED|ASK) /.test(error.message)) return null;
        return (
          REASONS.find(([pattern]) => pattern.test(error.message))?.[1] ?? escapeControls(error.message.slice(0, 200))
        );
      },
    );
    return { feature, command: words.filter((word) => /^[A-Z]+$/.test(word) && word !== "TYPE").join(" "), why };
  });
}
