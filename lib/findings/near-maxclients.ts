import { formatCount, formatNumber, formatPercent } from "#lib/model/format.ts";
import { numberIn } from "#lib/model/info.ts";
import { fine, type Rule, unknown } from "./rule.ts";

const CRITICAL_SHARE = 0.95;

export const nearMaxclients: Rule = {
  name: "near-maxclients",
  check({ info, thresholds, ownConnections }) {
    const connected = info && numberIn(info, "connected_clients");
    const limit = info && numberIn(info, "maxclients");
    if (!info || connected === null || !limit) {
      return unknown("Room under maxclients is unknown: INFO gives the limit only from Redis 6.2.");
    }
    // Replicas and cluster links take slots too, though connected_clients leaves them out.
    const links = (numberIn(info, "connected_slaves") ?? 0) + (numberIn(info, "cluster_connections") ?? 0);
    const open = connected + links - ownConnections;
    const free = Math.max(0, limit - connected - links);
    const share = 1 - free / limit;
    const use = `${formatCount(open, "connection")} open of ${formatNumber(limit)} allowed`;
    if (share * 100 < thresholds.maxclientsPercent) return fine(`Room under maxclients: ${use}.`);
    return [
      {
        severity: share >= CRITICAL_SHARE ? "critical" : "warning",
        summary: `The server is ${free === 0 ? "at" : "near"} maxclients: ${use}, with ${formatCount(free, "slot")} free.`,
        evidence: [
          { label: "In use", value: formatPercent(share) },
          ...(links > 0 ? [{ label: "Replica and cluster links", value: formatNumber(links) }] : []),
        ],
        fix: "Close idle connections, and size pools so that processes × maxTotal stays under maxclients, with room for a rolling deploy.",
        magnitude: open,
      },
    ];
  },
};
