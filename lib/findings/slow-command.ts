import { exists, hasFlag } from "@ioredis/commands";
import { formatCount, formatMilliseconds, formatNumber, formatPercent } from "#lib/model/format.ts";
import { numberIn } from "#lib/model/info.ts";
import { maxBy, sumOf } from "#lib/model/math.ts";
import type { SlowCommand } from "#lib/model/sample.ts";
import { MINUTE, SECOND } from "#lib/model/time.ts";
import { commandCosts, commandName, HEAVY_CALL_MS } from "./command-costs.ts";
import { type Evidence, fine, type Problem, type Rule, unknown } from "./rule.ts";

const STATISTICS_MS = 15 * SECOND;
const LEAST_CORE_SHARE = 0.05;
const MAX_FINDINGS = 3;

/** One slow entry may be the machine's hiccup. Several, or one far over the threshold, are the command's doing. */
const LOGGED = { times: 3, or: 10 };

const doesLittle = (command: string) => command === "set" || (exists(command) && hasFlag(command, "fast"));

const FIXES: [RegExp, string][] = [
  [/^keys$/, "Use SCAN in place of KEYS."],
  [/^save$/, "Use BGSAVE in place of SAVE, or save on a replica."],
  [
    /^(debug|config|client|cluster|acl|script|function|module|bgsave|bgrewriteaof)\b/,
    "Run it less often, or on a replica.",
  ],
  [/^(del|flush(all|db))$/, "Use UNLINK or ASYNC, or turn on the lazyfree settings."],
  [/^(eval|fcall)/, "Make the script do less in one call: nothing else runs meanwhile."],
  [
    /^(smembers|hgetall|hvals|hkeys|[lzx]r(ev)?range)/,
    "Read the key a page at a time, with the SCAN family or a bounded range, or split it.",
  ],
];
const fixFor = (command: string) =>
  FIXES.find(([pattern]) => pattern.test(command))?.[1] ??
  "Give it less to do in one call: fewer arguments, or a smaller key.";

/** The commands that take most of the server's time, though each call may be too quick for the slow log. */
function fromStatistics({ commands }: Evidence): Problem[] {
  const since = (commands?.at(-1)?.at ?? 0) - STATISTICS_MS;
  return commandCosts(commands?.filter(({ at }) => at > since) ?? [])
    .filter(({ ms, share, perSecond }) => ms >= HEAVY_CALL_MS && share >= LEAST_CORE_SHARE && perSecond >= 1)
    .map(({ name, ms, share, perSecond }) => ({
      severity: share >= 0.5 ? "critical" : "warning",
      summary: `${commandName(name)} takes ${formatPercent(share)} of the server's core: ${formatMilliseconds(ms)} each, at ${formatCount(perSecond, "call")} a second.`,
      group: name,
      evidence: [],
      fix: fixFor(name),
      magnitude: share * MINUTE,
    }));
}

function fromLog(entries: SlowCommand[], { thresholds, book }: Evidence): Problem[] {
  const msOf = (entry: SlowCommand) => entry.microseconds / 1000;
  return [...Map.groupBy(entries, ({ command }) => command)].flatMap(([command, all]) => {
    const worst = maxBy(all, msOf) as SlowCommand;
    const farOver = all.filter((entry) => msOf(entry) >= LOGGED.or * thresholds.slowCommandMs).length;
    // The log counts time off the processor too, and that falls on whatever runs most: a command that does little.
    const isGuilty = doesLittle(command) ? farOver >= LOGGED.times : all.length >= LOGGED.times || farOver > 0;
    if (!isGuilty) return [];
    const shared = (field: "key" | "host") =>
      (all.filter((entry) => entry[field] === worst[field]).length > all.length / 2 && worst[field]) || undefined;
    const [key, host] = [shared("key"), shared("host")];
    const what = `${commandName(command)}${key ? ` on "${key}"` : ""}${host ? ` from ${book.describe(host)}` : ""}`;
    const howLong = all.length > 1 ? `${formatCount(all.length, "time")} in the last minute, for up to` : "for";
    return {
      severity: msOf(worst) >= SECOND ? "critical" : "warning",
      summary: `${what} blocked the server ${howLong} ${formatMilliseconds(msOf(worst))}.`,
      group: command,
      ...(key && { key }),
      ...(host && { host }),
      evidence: [{ label: "Blocked in all", value: formatMilliseconds(sumOf(all, msOf)) }],
      fix: fixFor(command),
      magnitude: sumOf(all, msOf),
    } satisfies Problem;
  });
}

export const slowCommand: Rule = {
  name: "slow-command",
  needsWatching: true,
  check(evidence) {
    const { info, samples, slowCommands, commands, thresholds } = evidence;
    // The log is stamped by the server's clock.
    const now = ((info && numberIn(info, "server_time_usec")) ?? 0) / 1000 || (samples.at(-1)?.at ?? 0);
    const entries =
      slowCommands?.filter(
        ({ at, microseconds }) => at > now - MINUTE && microseconds / 1000 >= thresholds.slowCommandMs,
      ) ?? [];
    const logged = fromLog(entries, evidence);
    const unlogged = fromStatistics(evidence).filter(({ group }) => !logged.some((problem) => problem.group === group));
    const problems = [...logged, ...unlogged].sort((a, b) => b.magnitude - a.magnitude);
    if (problems.length > 0) return problems.slice(0, MAX_FINDINGS);

    if (!commands || !slowCommands)
      return unknown(
        `Slow commands cannot be ruled out without ${commands ? "SLOWLOG GET" : "two readings of INFO commandstats"}.`,
      );
    const log = entries.length > 0 ? `only ${formatNumber(entries.length)}` : "none";
    return fine(`No slow command: ${log} logged in the last minute, and none is heavy in the command statistics.`);
  },
};
