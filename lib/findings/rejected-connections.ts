import { formatCount, formatDuration, formatNumber } from "#lib/model/format.ts";
import { sumOf } from "#lib/model/math.ts";
import { fine, type Rule, recent, stepOf, unknown } from "./rule.ts";

const WINDOW_SECONDS = 30;

export const rejectedConnections: Rule = {
  name: "rejected-connections",
  check({ samples }) {
    const window = recent(samples, "rejectedConnectionsPerSecond", WINDOW_SECONDS);
    const last = window.at(-1);
    if (!last) return unknown("Refused connections need two samples in a row.");

    const step = stepOf(window);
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
        fix: "Close idle connections and cap every pool so that the fleet fits under maxclients, or raise it. If slots are free, protected mode is refusing remote clients.",
        magnitude: count,
      },
    ];
  },
};
