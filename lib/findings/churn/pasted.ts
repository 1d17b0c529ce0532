import { culpritsAmong } from "#lib/findings/culprits.ts";
import { type Evidence, fine, type Outcome, stepOf, unknown } from "#lib/findings/rule.ts";
import type { Client } from "#lib/model/client.ts";
import { hasCulprit } from "#lib/model/finding.ts";
import { formatCount, formatDuration, formatNumber } from "#lib/model/format.ts";
import { type Info, numberIn } from "#lib/model/info.ts";
import { maxBy } from "#lib/model/math.ts";
import { churnProblem, rateOf } from "./problem.ts";
import { accepted, attempts, refused } from "./surge.ts";

const YOUNG_SECONDS = 5;
const LEAST_YOUNG = { withIds: 5, withoutIds: 20 };

/** Where INFO has no uptime: this many connections, with no more than a handshake and a few commands on each. */
const LIFETIME = { connections: 100_000, commandsEach: 20 };

const GET_NAMES = "Poolglass can trace them to their host on the live server, as poolglass check does.";

function fromTwoInfos({ samples, thresholds }: Evidence): Outcome | null {
  const [before, after] = samples.slice(-2);
  if (!before || !after || after.newConnectionsPerSecond === null) return null;
  const seconds = stepOf([before, after]);
  const growth = Math.max(0, (after.connectedClients ?? 0) - (before.connectedClients ?? 0));
  const rate = `${rateOf(attempts(after))} over the ${formatDuration(seconds)} between the two outputs`;
  if (attempts(after) >= thresholds.churnPerSecond && attempts(after) * seconds > 2 * growth) {
    const summary = `Connections are churning: ${rate}, against ${formatNumber(after.commandsPerSecond ?? 0)} commands a second.`;
    return [churnProblem("unknown", attempts(after), summary)];
  }
  if (refused(after) > 0) return unknown("Churn cannot be ruled out while the server refuses connections.");
  return fine(`No churn: ${rate}${accepted(after) >= thresholds.churnPerSecond ? ", and they stayed open" : ""}.`);
}

function fromLifetimeTotals(info: Info, { thresholds }: Evidence): Outcome | null {
  const [opened, uptime] = [numberIn(info, "total_connections_received"), numberIn(info, "uptime_in_seconds")];
  if (opened === null) return null;
  const commandsEach = (numberIn(info, "total_commands_processed") ?? Number.NaN) / opened;
  const use = Number.isNaN(commandsEach) ? "" : `, with ${formatCount(commandsEach, "command")} on each`;
  if (!uptime) {
    if (!(opened >= LIFETIME.connections && commandsEach <= LIFETIME.commandsEach)) return null;
    return [
      churnProblem("unknown", 0, `Connections are churning: the server has accepted ${formatNumber(opened)}${use}.`),
    ];
  }
  const average = `${rateOf(opened / uptime)} on average over ${formatDuration(uptime)}`;
  if (opened / uptime < thresholds.churnPerSecond || opened <= 3 * (numberIn(info, "connected_clients") ?? 0)) {
    return unknown(`No lasting churn: ${average}. Paste a second INFO, taken a little later, for the rate now.`);
  }
  return [churnProblem("unknown", opened / uptime, `Connections are churning: ${average}${use}.`)];
}

/** Ids count every connection, so those missing between two rows have come and gone. */
function closedLately(clients: Client[]): { perSecond: number; seconds: number } | null {
  const rows = clients
    .flatMap(({ id, age }) => (id === null || age === null ? [] : { id, age }))
    .sort((a, b) => b.id - a.id);
  const [newest] = rows;
  if (!newest || newest.age > 60) return null;
  const farthestYoung = rows.findLastIndex(({ age }) => age <= newest.age + 2 * YOUNG_SECONDS);
  const rateTo = (position: number) => {
    const { id, age } = rows[position] ?? newest;
    const missing = newest.id - id - position;
    const seconds = Math.abs(age - newest.age) + 1;
    return { perSecond: missing > position ? missing / seconds : 0, seconds };
  };
  if (rows.length < 2) return null;
  // A few rows can show a fast rate by chance, so the next older row has a say too.
  return farthestYoung + 1 >= LEAST_YOUNG.withIds
    ? rateTo(farthestYoung)
    : rateTo(Math.min(farthestYoung + 1, rows.length - 1));
}

function fromClientList(clients: Client[], { thresholds, book }: Evidence): Outcome | null {
  const ordinary = clients.filter(
    (client) => client.class !== "by-design" && !/^client(\|list)?$/.test(client.command),
  );
  const young = ordinary.filter(({ age }) => age !== null && age <= YOUNG_SECONDS);
  const closed = closedLately(clients);
  const youth = `${formatNumber(young.length)} of ${formatCount(ordinary.length, "connection")} are at most ${YOUNG_SECONDS} s old`;
  const culprit = maxBy(culpritsAmong(young, book), ({ parts }) => parts.length);
  const isClear = culprit && young.length >= LEAST_YOUNG.withIds && culprit.parts.length >= 0.8 * young.length;
  const details = {
    ...(isClear && culprit.about),
    evidence: [{ label: "Caution", value: `A list misses connections that last under a millisecond. ${GET_NAMES}` }],
  };
  const where = isClear
    ? `, ${culprit.parts.length === young.length ? "all" : "most"} of them from ${culprit.name}`
    : "";

  if (closed) {
    const { perSecond, seconds } = closed;
    if (perSecond < thresholds.churnPerSecond)
      return fine(`No churn: the ids show about ${rateOf(perSecond)} that did not stay.`);
    const isNow = seconds <= 3 * YOUNG_SECONDS;
    const span = isNow ? "" : ` on average over the last ${formatDuration(seconds)}`;
    const summary = `Connections ${isNow ? "are" : "have been"} churning: the ids show about ${rateOf(perSecond)}${span}${young.length > 1 ? `, and ${youth}${where}` : ""}.`;
    return [churnProblem("unknown", perSecond, summary, details)];
  }
  const isServerOlder = clients.some(({ age }) => (age ?? 0) > 60);
  if (young.length < Math.max(LEAST_YOUNG.withoutIds, 0.8 * ordinary.length) || !isServerOlder) return null;
  return [
    churnProblem(
      "unknown",
      young.length / YOUNG_SECONDS,
      `Connections are churning, unless their application has only just started: ${youth}${where}.`,
      details,
    ),
  ];
}

export function pastedChurn(evidence: Evidence): Outcome {
  const { info, clients } = evidence;
  const listed = clients && fromClientList(clients.clients, evidence);
  const measured = fromTwoInfos(evidence);
  // A rate that was measured beats one that ids suggest, but only a list can name a host.
  const namesHost = Array.isArray(listed) && listed.some(hasCulprit);
  if (Array.isArray(measured)) return namesHost ? listed : measured;
  if (measured?.outcome === "fine") return measured;
  const counted = measured ?? (info && fromLifetimeTotals(info, evidence));
  return (
    [listed, counted].find(Array.isArray) ??
    listed ??
    counted ??
    unknown("Churn is unknown: it needs INFO's stats and uptime, or a client list with fresh ids.")
  );
}
