import { formatCount, formatDuration, formatNumber } from "#lib/model/format.ts";
import { numberIn } from "#lib/model/info.ts";
import { sumOf } from "#lib/model/math.ts";
import { type Evidence, fine, type Outcome, type Rule, recent, stepOf, unknown } from "./rule.ts";
import { slotsOf } from "./slots.ts";

const WINDOW_SECONDS = 30;

/** Fewer refusals than this, over a server's whole life, are an old story. */
const NOTABLE = { count: 100, shareOfAccepted: 0.001 };

const FIX =
  "Close idle connections and cap every pool so that the fleet fits under maxclients, or raise it. If slots are free, protected mode is refusing remote clients.";

function checkLifetimeTotal(evidence: Evidence): Outcome {
  const { info, thresholds } = evidence;
  const count = info && numberIn(info, "rejected_connections");
  if (!info || count === null) return unknown("Refused connections are unknown: they need the stats section of INFO.");
  if (count === 0) return fine("No connection has been refused since the server started.");

  const earlier = evidence.earlierInfo && numberIn(evidence.earlierInfo, "rejected_connections");
  if (earlier === count) return fine("No connection was refused between the two outputs.");
  if (earlier !== null && earlier < count) {
    const summary = `The server refused ${formatCount(count - earlier, "connection")} between the two outputs.`;
    return [{ severity: "critical", summary, evidence: [], fix: FIX, magnitude: count - earlier }];
  }

  const refused = `The server has refused ${formatCount(count, "connection")} since it started`;
  const slots = slotsOf(evidence);
  const isNearlyFull = slots !== null && slots.share * 100 >= thresholds.maxclientsPercent;
  const accepted = numberIn(info, "total_connections_received") ?? 0;
  if (!isNearlyFull && count < Math.max(NOTABLE.count, NOTABLE.shareOfAccepted * accepted)) {
    return unknown(`${refused}. Paste a second INFO, taken a little later, to see whether that still rises.`);
  }
  const summary = `${refused}${isNearlyFull ? ", and is nearly full now" : "; a second INFO would show whether it still does"}.`;
  return [{ severity: isNearlyFull ? "critical" : "warning", summary, evidence: [], fix: FIX, magnitude: count }];
}

export const rejectedConnections: Rule = {
  name: "rejected-connections",
  check(evidence) {
    const window = recent(evidence.samples, "rejectedConnectionsPerSecond", WINDOW_SECONDS);
    const last = window.at(-1);
    if (!last)
      return evidence.isPaste
        ? checkLifetimeTotal(evidence)
        : unknown("Refused connections need two samples in a row.");

    const step = stepOf(evidence.samples);
    const span = formatDuration(window.length * step);
    const rates = window.map((sample) => sample.rejectedConnectionsPerSecond);
    const count = Math.round(sumOf(rates, (rate) => rate * step));
    if (count === 0) return fine(`No connection was refused in the last ${span}.`);
    return [
      {
        severity: "critical",
        summary: `The server refused ${formatCount(count, "connection")} in the last ${span}.`,
        evidence: [
          { label: "Peak", value: `${formatNumber(Math.max(...rates))}/s` },
          ...(last.maxClients ? [{ label: "maxclients", value: formatNumber(last.maxClients) }] : []),
        ],
        fix: FIX,
        magnitude: count,
      },
    ];
  },
};
