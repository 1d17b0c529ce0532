import { type Evidence, type Problem, recent } from "#lib/findings/rule.ts";
import { formatCount, formatMilliseconds, formatNumber } from "#lib/model/format.ts";
import { mean, median } from "#lib/model/math.ts";
import { SECOND } from "#lib/model/time.ts";
import { churnProblem } from "./problem.ts";
import { attempts, openedIn, openedSince } from "./surge.ts";

const STALL_MS = 500;

/** Clients back off, so their reconnects can start this long after the event and go on for this long. */
const STARTS_WITHIN_MS = 10 * SECOND;
const LASTS_MS = 30 * SECOND;

/** A lone host that is still at it after this long is churning for reasons of its own. */
const GRACE_MS = 5 * SECOND;

type Upset = { from: number; to: number; what: string };

function latestUpset({ samples, events }: Evidence): Upset | undefined {
  const timed = recent(samples, "roundTripMs", 60);
  const usual = median(timed.map(({ roundTripMs }) => roundTripMs));
  const stalls = timed
    .filter(({ roundTripMs }) => roundTripMs >= STALL_MS + usual)
    .map(({ at, roundTripMs }) => ({
      from: at - roundTripMs,
      to: at,
      what: `stalled for at least ${formatMilliseconds(roundTripMs)}`,
    }));
  const breaks = events
    .filter(({ kind }) => kind === "restart" || kind === "failover")
    .map(({ at, kind }) => ({
      from: at,
      to: at,
      what: kind === "restart" ? "restarted or was replaced" : "changed its role in a failover",
    }));
  return [...stalls, ...breaks].sort((a, b) => a.to - b.to).at(-1);
}

/** Reconnects that follow a stall, a restart or a failover, where all was calm before. */
export function reconnectStorm(evidence: Evidence): Problem | null {
  const { samples, thresholds, book } = evidence;
  const [upset, now] = [latestUpset(evidence), samples.at(-1)?.at ?? 0];
  if (!upset || now - upset.to > LASTS_MS) return null;

  const before = samples.filter(({ at }) => at < upset.from - SECOND).slice(-10);
  const usual = mean(before.map(attempts)) || 0;
  const wave = samples.filter(
    (sample) => sample.at >= upset.from && attempts(sample) >= Math.max(thresholds.churnPerSecond, 3 * usual),
  );
  const [first, last] = [wave[0], wave.at(-1)];
  if (!first || !last || first.at > upset.to + STARTS_WITHIN_MS || usual >= thresholds.churnPerSecond) return null;

  const hosts = new Set(openedSince(upset.from, evidence).map(({ host }) => host)).size;
  const isEveryone = hosts > 1 && hosts >= book.byHost.size / 2;
  if (!isEveryone && last.at > first.at + GRACE_MS) return null;

  const peak = Math.max(...wave.map(attempts));
  const count = formatCount(openedIn(wave, evidence), "connection");
  const summary = `The server ${upset.what}, and its clients then reconnected: ${count}${hosts > 1 ? ` from ${formatCount(hosts, "host")}` : ""}.`;
  return churnProblem("reconnect-storm", peak, summary, {
    group: "reconnect storm",
    evidence: [{ label: "Peak", value: `${formatNumber(peak)}/s` }],
  });
}
