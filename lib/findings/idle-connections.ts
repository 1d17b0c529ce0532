import { countClasses } from "#lib/connections/groups.ts";
import type { Client } from "#lib/model/client.ts";
import { formatCount, formatDuration, formatNumber } from "#lib/model/format.ts";
import { numberIn } from "#lib/model/info.ts";
import { median } from "#lib/model/math.ts";
import { culpritsAmong, listHosts } from "./culprits.ts";
import { type Evidence, fine, type Problem, type Rule, spellOf, unknown } from "./rule.ts";

/** A connection that has never run a command needs less time to prove itself spare. */
const NEVER_USED_SPEEDUP = 4;

const MANY = 100;
const LONG_SECONDS = 3600;

/** For how long it has done no work, as far as can be proved. */
function unusedSeconds(client: Client, evidence: Evidence): number {
  if (client.class !== "pinged") return client.idle;
  const { age, totalCommands } = client;
  // At most one command in ten seconds, and the last a PING: they were all keep-alives.
  if (age !== null && totalCommands !== null && totalCommands <= age / 10) return age;
  const watched = spellOf(client, evidence)?.seconds ?? 0;
  // A paste cannot be watched, but a busy pool's connections would not all rest between pings.
  return evidence.isPaste && totalCommands === null ? (age ?? 0) : watched;
}

function isSpare(client: Client, evidence: Evidence): boolean {
  if (client.class === "by-design") return false;
  const speedup = client.class === "never-used" ? NEVER_USED_SPEEDUP : 1;
  return unusedSeconds(client, evidence) * speedup >= evidence.thresholds.idleSeconds;
}

function describe(subject: string, spare: Client[], evidence: Evidence): Problem {
  const classes = countClasses(spare);
  const typical = median(spare.map((client) => unusedSeconds(client, evidence)));
  const limit = (evidence.info && numberIn(evidence.info, "maxclients")) ?? Number.POSITIVE_INFINITY;
  const mostly = (count: number) => count > spare.length / 2;
  const isProved = !evidence.isPaste || spare.some(({ totalCommands }) => totalCommands !== null);
  const how = mostly(classes.pinged)
    ? isProved
      ? "carried only keep-alive pings"
      : "a keep-alive ping as their last command, and have been open"
    : mostly(classes["never-used"])
      ? "been open and never used"
      : "been idle";
  const counts = {
    "Never used": classes["never-used"],
    Idle: classes.idle + classes.active,
    "Only pinged": classes.pinged,
  };
  return {
    severity: spare.length >= Math.min(MANY, limit / 10) || typical >= LONG_SECONDS ? "warning" : "info",
    summary: `${formatCount(spare.length, "connection")} from ${subject} have ${how} for about ${formatDuration(typical)}.`,
    evidence: [
      ...Object.entries(counts).flatMap(([label, count]) => (count ? { label, value: formatNumber(count) } : [])),
      ...listHosts(spare.map(({ host }) => host)),
    ],
    fix:
      mostly(classes.pinged) || mostly(classes["never-used"])
        ? "The pool is larger than its work: lower minIdle and maxIdle, and turn on idle eviction."
        : "Return connections in a finally block, keep one client per process, and turn on idle eviction. The server's timeout setting is a backstop.",
    magnitude: spare.length,
  };
}

export const idleConnections: Rule = {
  name: "idle-connections",
  readsOnlyClients: true,
  check(evidence) {
    if (!evidence.clients) return unknown(`Idle connections are unknown. ${evidence.clientsProblem}`);
    const all = evidence.clients.clients;
    const spare = all.filter((client) => isSpare(client, evidence));
    const byHost = Map.groupBy(spare, ({ host }) => host);
    const holders = [...byHost].filter(([, held]) => held.length >= evidence.thresholds.idleConnectionsPerHost);

    // Several small pools on a quiet service add up too, so it takes many connections, or very long.
    const isLong = median(spare.map((client) => unusedSeconds(client, evidence))) >= 6 * LONG_SECONDS;
    const mostAreSpare =
      spare.length > all.length / 2 && spare.length >= (isLong ? 1 : 5) * evidence.thresholds.idleConnectionsPerHost;
    const blamed = holders.length > 0 ? holders.flatMap(([, held]) => held) : mostAreSpare ? spare : [];
    if (blamed.length > 0) {
      return culpritsAmong(blamed, evidence.book).map(({ name, about, parts }) => ({
        ...describe(name, parts, evidence),
        ...about,
      }));
    }
    const most = Math.max(0, ...byHost.values().map(({ length }) => length));
    return fine(
      most > 0
        ? `No host has more than ${formatCount(most, "connection")} long unused.`
        : "No connection has been long unused.",
    );
  },
};
