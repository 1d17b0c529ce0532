import { estimateChurn } from "#lib/connections/churn.ts";
import { type Evidence, type Problem, recent } from "#lib/findings/rule.ts";
import { formatCount, formatMilliseconds, formatNumber } from "#lib/model/format.ts";
import { mean, median } from "#lib/model/math.ts";
import { SECOND } from "#lib/model/time.ts";
import { churnProblem } from "./problem.ts";
import { attempts, openedIn, openedSince } from "./surge.ts";
import { tracedProblems } from "./traced.ts";

const STALL_MS = 500;

/** Clients back off, so their reconnects can start this long after the event and go on for this long. */
const STARTS_WITHIN_MS = 10 * SECOND;
const LASTS_MS = 30 * SECOND;

/** A lone host that is still at it after this long is churning for reasons of its own. */
const GRACE_MS = 5 * SECOND;

type Upset = { from: number; to: number; what: string };

function latestUpset({ samples, events, slowCommands }: Evidence): Upset | undefined {
  const timed = recent(samples, "roundTripMs", 60);
  const usual = median(timed.map(({ roundTripMs }) => roundTripMs));
  const stalls = timed
    .filter(({ roundTripMs }) => roundTripMs >= STALL_MS + usual)
    .map(({ at, roundTripMs }) => ({
      from: at - roundTripMs,
      to: at,
      what: `stalled for at least ${formatMilliseconds(roundTripMs)}`,
    }));
  // A probe meets only the end of a stall, or none of a short one. The slow log has all of it, to the second.
  const logged = (slowCommands ?? [])
    .filter(({ microseconds }) => microseconds / 1000 >= STALL_MS)
    .map(({ at, microseconds, command }) => ({
      from: at - microseconds / 1000,
      to: at + SECOND,
      what: `stalled for at least ${formatMilliseconds(microseconds / 1000)} in ${command.toUpperCase()}`,
    }));
  const breaks = events
    .filter(({ kind }) => kind === "restart" || kind === "failover")
    .map(({ at, kind }) => ({
      from: at,
      to: at,
      what: kind === "restart" ? "restarted or was replaced" : "changed its role in a failover",
    }));
  return [...stalls, ...logged, ...breaks].sort((a, b) => a.to - b.to).at(-1);
}

/** A host that opens this many times all the connections that there were is not merely reconnecting. */
const MOST_RETRIES = 5;

/** Reconnects that follow a stall, a restart or a failover, and whoever was churning already. */
export function reconnectStorm(evidence: Evidence): Problem[] {
  const { samples, thresholds, book, tallies } = evidence;
  const [upset, now] = [latestUpset(evidence), samples.at(-1)?.at ?? 0];
  if (!upset || now - upset.to > LASTS_MS) return [];

  const before = samples.filter(({ at }) => at < upset.from - SECOND).slice(-10);
  const usual = mean(before.map(attempts)) || 0;
  const wave = samples.filter(
    (sample) => sample.at >= upset.from && attempts(sample) >= 2 * usual + thresholds.churnPerSecond,
  );
  const [first, last] = [wave[0], wave.at(-1)];
  if (!first || !last || first.at > upset.to + STARTS_WITHIN_MS) return [];

  const opened = openedIn(wave, evidence);
  const isInWave = ({ at }: { at: number }) => at >= upset.from && at <= last.at + SECOND;
  const { sources } = estimateChurn(tallies.filter(isInWave));
  const isOneHost = sources.some(({ host, share }) => host !== null && share >= 0.8);
  if (isOneHost && opened > MOST_RETRIES * (before.at(-1)?.connectedClients ?? 0)) return [];
  const hosts = new Set([...openedSince(upset.from, evidence), ...sources].flatMap(({ host }) => host ?? [])).size;
  const isEveryone = !isOneHost && hosts > 1 && hosts >= book.byHost.size / 2;
  if (!isEveryone && last.at > first.at + GRACE_MS) return [];

  const peak = Math.max(...wave.map(attempts));
  const who = hosts > 1 ? ` from ${formatCount(hosts, "host")}` : "";
  const summary = `The server ${upset.what}, and its clients then reconnected: ${formatCount(opened, "connection")}${who}.`;
  const facts = [{ label: "Peak", value: `${formatNumber(peak)}/s` }];
  const calm = { ...evidence, tallies: tallies.filter((tally) => !isInWave(tally)) };
  return [
    churnProblem("reconnect-storm", peak, summary, { group: "reconnect storm", evidence: facts }),
    ...tracedProblems(calm, before[0]?.at ?? 0, usual, []),
  ];
}
