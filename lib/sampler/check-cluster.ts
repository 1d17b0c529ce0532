import { identityKey } from "#lib/connections/identity.ts";
import { skewVerdicts } from "#lib/findings/cluster-memory-skew.ts";
import { addressOf } from "#lib/model/client.ts";
import { isUserError } from "#lib/model/errors.ts";
import { type Check, type Finding, worstFirst } from "#lib/model/finding.ts";
import { formatCount } from "#lib/model/format.ts";
import { maxBy, sumOf } from "#lib/model/math.ts";
import type { Target } from "#lib/model/server.ts";
import { countSlots, type Topology } from "#lib/model/topology.ts";
import { targetAt } from "#lib/redis/announced.ts";
import { endpointFor } from "#lib/redis/discover.ts";
import { type CheckResult, watchNode } from "./check.ts";

function addSources(results: CheckResult[]): CheckResult["churnSources"] {
  const all = results.flatMap(({ churnSources }) => churnSources);
  const total = sumOf(all, ({ perSecond }) => perSecond);
  return Array.from(
    Map.groupBy(all, ({ host }) => host),
    ([host, parts]) => {
      const perSecond = sumOf(parts, (part) => part.perSecond);
      const clients = parts.flatMap((part) =>
        part.clients.map((client) => ({ ...client, share: (client.share * part.perSecond) / (perSecond || 1) })),
      );
      const alike = Map.groupBy(clients, identityKey).values();
      return {
        host,
        perSecond,
        share: perSecond / (total || 1),
        clients: Array.from(alike, (same) => ({
          ...(same[0] as (typeof clients)[number]),
          share: sumOf(same, ({ share }) => share),
        })).sort((a, b) => b.share - a.share),
      };
    },
  ).sort((a, b) => b.perSecond - a.perSecond);
}

/** A rule has passed only if it passed on every node. */
const addChecks = (checks: Check[]): Check[] =>
  Array.from(
    Map.groupBy(checks, ({ rule }) => rule),
    ([rule, all]) =>
      all.find(({ outcome }) => outcome === "unknown") ?? {
        rule,
        outcome: "fine",
        summary: `No ${rule} on ${formatCount(all.length, "node")}.`,
      },
  );

const unreachable = (node: string, summary: string): Finding & { node: string } => ({
  rule: "unreachable",
  severity: "critical",
  summary,
  evidence: [],
  fix: "The figures leave this node out. If it is running, map the address that it announces to a reachable one with --map.",
  magnitude: 1,
  node,
});

/** Watches every node at once, and adds up what they show. It fails only if none can be watched. */
export async function checkCluster(target: Target, { members }: Topology, seconds: number) {
  const nodes = await Promise.all(
    members.map(async (member) => {
      const at = targetAt(target, endpointFor(target, member));
      const place = {
        address: addressOf(at),
        role: member.primaryId ? "replica" : "primary",
        slots: countSlots(member),
      };
      return watchNode(at, seconds).then(
        (seen) => ({ place, seen, error: null }),
        (error) => (isUserError(error) ? { place, seen: null, error } : Promise.reject(error)),
      );
    }),
  );
  const results = nodes.flatMap(({ seen }) => seen?.result ?? []);
  const busiest = maxBy(results, ({ triage, commandsPerSecond }) =>
    triage?.isSpike ? Number.POSITIVE_INFINITY : commandsPerSecond,
  );
  if (!busiest) throw nodes[0]?.error;

  const skew = skewVerdicts(
    nodes.flatMap(({ place, seen }) =>
      place.slots > 0 ? { ...place, info: seen?.evidence.info ?? null, clients: seen?.evidence.clients?.clients } : [],
    ),
  );
  const onNodes = nodes.flatMap(({ place: { address: node }, seen, error }) =>
    seen
      ? seen.result.findings.map((finding) => ({
          ...finding,
          node,
          evidence: [{ label: "Node", value: node }, ...finding.evidence],
        }))
      : unreachable(node, error.message),
  );
  const findings: Finding[] = [...onNodes, ...skew.findings].sort(worstFirst);
  const total = (pick: (result: CheckResult) => number | null) => sumOf(results, (result) => pick(result) ?? 0);
  const opened = total((result) => result.newConnectionsPerSecond);
  const checks = [...addChecks(results.flatMap((result) => result.checks)), ...skew.checks];
  return {
    ...busiest,
    newConnectionsPerSecond: opened,
    rejectedConnectionsPerSecond: total((result) => result.rejectedConnectionsPerSecond),
    commandsPerSecond: total((result) => result.commandsPerSecond),
    connectedClients: total((result) => result.connectedClients),
    observedShare: opened
      ? total((result) => result.observedShare * result.newConnectionsPerSecond) / opened
      : busiest.observedShare,
    churnSources: addSources(results),
    traceProblem: results.find((result) => result.traceProblem)?.traceProblem ?? null,
    findings,
    checks: checks.filter(({ rule }) => !findings.some((finding) => finding.rule === rule)),
    nodes: nodes.map(({ place, seen, error }) => ({
      ...place,
      problem: error?.message ?? null,
      result: seen?.result ?? null,
    })),
  };
}
