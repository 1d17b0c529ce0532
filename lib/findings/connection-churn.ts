import { formatNumber, formatPercent } from "#lib/model/format.ts";
import { mean, sumOf } from "#lib/model/math.ts";
import type { Sample } from "#lib/model/sample.ts";
import { SECOND } from "#lib/model/time.ts";
import { type Evidence, fine, type Rule, recent, stepOf, unknown } from "./rule.ts";

const WINDOW_SECONDS = 10;
const CRITICAL_PER_SECOND = 500;

const accepted = (sample: Sample) => sample.newConnectionsPerSecond ?? 0;
const refused = (sample: Sample) => sample.rejectedConnectionsPerSecond ?? 0;
const attempts = (sample: Sample) => accepted(sample) + refused(sample);

/** A deploy or a warm-up opens many connections too, but keeps them. Null until there is evidence either way. */
function areThrownAway(burst: Sample[], { clients }: Evidence): boolean | null {
  const step = stepOf(burst);
  const openedIn = (samples: Sample[]) => sumOf(samples, accepted) * step;
  if (openedIn(burst) > 2 * Math.max(...burst.map((sample) => sample.connectedClients ?? 0))) return true;
  if (!clients) return burst.length * step >= WINDOW_SECONDS ? true : null;

  const beforeList = burst.filter(({ at }) => at <= clients.at);
  if (beforeList.length < 2) return null;
  const oldest = (clients.at - (burst[0]?.at ?? 0)) / SECOND + step;
  const survivors = clients.clients.filter(({ age }) => age !== null && age <= oldest).length;
  return openedIn(beforeList) > 2 * survivors;
}

export const connectionChurn: Rule = {
  name: "connection-churn",
  check(evidence) {
    const window = recent(evidence.samples, "newConnectionsPerSecond", WINDOW_SECONDS);
    if (window.length === 0) return unknown("Connection churn needs two samples in a row.");

    const isBusy = (sample: Sample) => attempts(sample) >= evidence.thresholds.churnPerSecond;
    const burst = window.slice(window.findIndex(isBusy), window.findLastIndex(isBusy) + 1);
    // The first sample covers only part of the burst.
    const average = (value: (sample: Sample) => number) => mean(burst.slice(1).map(value));
    const rate = average(attempts);

    if (rate >= evidence.thresholds.churnPerSecond) {
      const refusedRate = average(refused);
      const thrownAway = refusedRate >= evidence.thresholds.churnPerSecond || areThrownAway(burst, evidence);
      if (thrownAway) {
        const commands = average((sample) => sample.commandsPerSecond ?? 0);
        const what =
          refusedRate > 0
            ? `${formatNumber(rate)} connection attempts a second (${formatNumber(refusedRate)} of them refused)`
            : `${formatNumber(rate)} new connections a second`;
        return [
          {
            severity: rate >= CRITICAL_PER_SECOND || refusedRate > 0 ? "critical" : "warning",
            summary: `Connections are churning: ${what}, against ${formatNumber(commands)} commands a second.`,
            evidence: [
              { label: "Peak", value: `${formatNumber(Math.max(...burst.map(attempts)))}/s` },
              { label: "Open", value: formatNumber(average((sample) => sample.connectedClients ?? 0)) },
              { label: "Server CPU", value: formatPercent(average((sample) => sample.cpuShare ?? 0)) },
            ],
            fix: "Keep connections open: use one pool per process, and raise its maxIdle to its maxTotal.",
            magnitude: rate,
          },
        ];
      }
      if (thrownAway === null) {
        return unknown(`${formatNumber(rate)} connections open a second; it is too early to say whether they stay.`);
      }
    }

    if (window.some((sample) => refused(sample) > 0)) {
      return unknown("Churn cannot be ruled out while the server refuses connections.");
    }
    const opened = `${formatNumber(mean(window.map(accepted)))} new connections a second`;
    return fine(`No churn: ${opened}${rate >= evidence.thresholds.churnPerSecond ? ", and they stay open" : ""}.`);
  },
};
