import { formatNumber, formatPercent } from "#lib/model/format.ts";
import { mean, sumOf } from "#lib/model/math.ts";
import type { Sample } from "#lib/model/sample.ts";
import { pastedChurn } from "./churn/pasted.ts";
import { churnProblem, rateOf } from "./churn/problem.ts";
import { recyclingProblems } from "./churn/recycling.ts";
import { reconnectStorm } from "./churn/storm.ts";
import {
  accepted,
  areThrownAway,
  attempts,
  averageOver,
  busySpan,
  openedSince,
  refused,
  SURGE_SECONDS,
} from "./churn/surge.ts";
import { tracedProblems } from "./churn/traced.ts";
import { commandCosts } from "./command-costs.ts";
import { listHosts } from "./culprits.ts";
import { type Evidence, fine, type Problem, type Rule, recent, unknown } from "./rule.ts";

/** A surge whose connections are thrown away or refused: whose it is, as far as can be told. */
function surgeProblems(surge: Sample[], evidence: Evidence): Problem[] {
  const [perSecond, refusedPerSecond] = [averageOver(surge, attempts), averageOver(surge, refused)];
  const commands = formatNumber(averageOver(surge, (sample) => sample.commandsPerSecond));
  const facts = [
    { label: "Commands", value: `${commands}/s` },
    { label: "Server CPU", value: formatPercent(averageOver(surge, (sample) => sample.cpuShare)) },
  ];
  const traced = tracedProblems(evidence, surge[0]?.at ?? 0, perSecond - refusedPerSecond, facts);
  const unexplained = perSecond - sumOf(traced, ({ magnitude }) => magnitude);
  const recycling = traced.every(({ kind }) => kind === "unknown") ? recyclingProblems(evidence) : [];
  if (recycling.length > 0) return recycling;
  if (unexplained < perSecond / 2) return traced;

  if (refusedPerSecond >= unexplained / 2) {
    const summary = `Connections are churning: ${formatNumber(perSecond)} attempts a second, ${formatNumber(refusedPerSecond)} of them refused, and the server does not say whose.`;
    const fix = "Free some slots first. Then have the clients retry with backoff and jitter, and cap their pools.";
    return [
      churnProblem("reconnect-storm", perSecond, summary, { severity: "critical", evidence: facts, fix }),
      ...traced,
    ];
  }
  const youngHosts = listHosts(openedSince(surge[0]?.at ?? 0, evidence).map(({ host }) => host));
  const leads = youngHosts.map(({ value }) => ({ label: "Listed with new connections, which proves nothing", value }));
  const why = evidence.traceProblem ? [{ label: "No host is named", value: evidence.traceProblem }] : [];
  const what =
    traced.length > 0
      ? `another ${rateOf(unexplained)} could not be traced`
      : `${rateOf(perSecond)}, against ${commands} commands a second`;
  return [
    ...traced,
    churnProblem("unknown", unexplained, `Connections are churning: ${what}.`, {
      evidence: [...facts, ...why, ...leads],
    }),
  ];
}

/** Many load balancers' probes can add up to the threshold. Null until there are command statistics to tell by. */
function looksLikeProbes(perSecond: number, { commands, samples, thresholds }: Evidence): boolean | null {
  if (perSecond >= 5 * thresholds.churnPerSecond) return false;
  if (!commands) return samples.length < SURGE_SECONDS ? null : false;
  const pings = commandCosts(commands.slice(-2)).find(({ name }) => name === "ping")?.perSecond ?? 0;
  return pings > perSecond / 1.5 && pings < perSecond * 1.5;
}

export const connectionChurn: Rule = {
  name: "connection-churn",
  check(evidence) {
    if (evidence.isPaste) return pastedChurn(evidence);
    const { churnPerSecond } = evidence.thresholds;
    const window = recent(evidence.samples, "newConnectionsPerSecond", SURGE_SECONDS);
    if (window.length === 0) return unknown("Connection churn needs two samples in a row.");
    const storm = reconnectStorm(evidence);
    if (storm.length > 0) return storm;

    const surge = busySpan(evidence, SURGE_SECONDS);
    const perSecond = averageOver(surge, attempts);
    const isSurging = perSecond >= churnPerSecond;
    const thrownAway = isSurging && (averageOver(surge, refused) >= churnPerSecond || areThrownAway(surge, evidence));
    const problems = thrownAway ? surgeProblems(surge, evidence) : recyclingProblems(evidence);
    const areProbes = problems.every(({ host }) => !host) && isSurging && looksLikeProbes(perSecond, evidence);
    if (areProbes) return fine(`No churn: ${rateOf(perSecond)} carry one PING each, as health probes do.`);
    if (problems.length > 0 && areProbes !== null) return problems;

    if (thrownAway === null || areProbes === null)
      return unknown(`${rateOf(perSecond)}; it is too early to say whether that is a fault.`);
    if (window.some((sample) => refused(sample) > 0))
      return unknown("Churn cannot be ruled out while the server refuses connections.");
    return fine(`No churn: ${rateOf(mean(window.map(accepted)))}${isSurging ? ", and they stay open" : ""}.`);
  },
};
