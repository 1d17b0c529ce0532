import { estimateChurn } from "#lib/connections/churn.ts";
import { describeIdentity } from "#lib/connections/identity.ts";
import { findCulprits, listHosts } from "#lib/findings/culprits.ts";
import type { Evidence, Problem } from "#lib/findings/rule.ts";
import type { Churn, ChurnSource } from "#lib/model/churn.ts";
import type { Fact } from "#lib/model/finding.ts";
import { formatNumber, formatPercent } from "#lib/model/format.ts";
import { maxBy, sumOf } from "#lib/model/math.ts";
import { SECOND } from "#lib/model/time.ts";
import { type ChurnKind, churnProblem, rateOf } from "./problem.ts";

/** Steady churn is traced only part of the time, so its last trace can be this old. */
const TRACE_MS = 20 * SECOND;
const LEAST_SIGHTINGS = 8;
const MAX_CULPRITS = 5;
const LEAST_COUNTS = 4;

type Suspect = ChurnSource & { host: string; kind: ChurnKind; kept: number; whyShared: string | null };

/** A pool's count falls back to exactly its maxIdle after each burst. Without a pool it falls to nothing. */
function kindOf({ counts }: ChurnSource): { kind: ChurnKind; kept: number } {
  if (counts.length < LEAST_COUNTS) return { kind: "unknown", kept: 0 };
  const sorted = counts.toSorted((a, b) => a - b);
  // Not the very least: a count misses connections that are older than the trace, or newer than the last look.
  const kept = sorted[Math.floor(sorted.length / 5)] ?? 0;
  if (kept === 0) return { kind: "no-pool", kept };
  // Overlapping requests give a spread of counts with no floor, and their low end can pile up by chance.
  const share = sorted.filter((count) => count === kept).length / sorted.length;
  const isBursty = kept > 3 && (sorted.at(-2) ?? 0) >= 2 * kept;
  // Busy workers without a pool hold a steady count too, but theirs is a ceiling.
  const isCeiling = sorted.at(-1) === kept;
  return { kind: !isCeiling && share >= (isBursty ? 0.15 : 0.6) ? "small-max-idle" : "unknown", kept };
}

function suspectsOf({ sources, seconds }: Churn, { book }: Evidence): Suspect[] {
  return sources.flatMap(({ host, ...source }) => {
    if (host === null) return [];
    // A host that still holds much of what it opened is warming up.
    const listed = book.clientsAt(host).filter(({ age }) => age !== null && age <= seconds).length;
    if ((source.counts.at(-1) ?? listed) > (source.perSecond * seconds) / 3) return [];
    const whyShared = book.whyShared(host, source.clients);
    const pool = whyShared ? { kind: "unknown" as const, kept: 0 } : kindOf({ host, ...source });
    return { ...source, ...pool, host, whyShared };
  });
}

const clientOf = ({ clients: [first] }: Suspect) => (first && first.share > 0.5 ? describeIdentity(first) : "");

function describeSuspect(suspect: Suspect, { book }: Evidence): string {
  const { host, whyShared } = suspect;
  const [service, client] = [book.serviceOf(host), clientOf(suspect)];
  if (!whyShared) return service ? `${service} (${host})` : client ? `${host} (${client})` : host;
  return `${client ? `${client}, behind` : "behind"} ${service ? `${service} (${host})` : host}`;
}

function explain({ kind, kept, whyShared }: Suspect, isNamed: boolean): string {
  if (whyShared) return `; that address is shared, as ${whyShared}${isNamed ? "" : ", so their origin is hidden"}`;
  if (kind === "small-max-idle") return `, whose pool keeps only about ${formatNumber(kept)} between bursts`;
  return kind === "no-pool" ? ", where each is closed after use" : "";
}

function clientFacts({ clients, perSecond }: Suspect): Fact[] {
  const named = clients.filter((client) => describeIdentity(client)).slice(0, 4);
  return named.map((client) => ({
    label: describeIdentity(client),
    value: `${formatNumber(client.share * perSecond)}/s`,
  }));
}

/** The hosts that a trace convicts. `perSecond` is the whole server's rate now. */
export function tracedProblems(evidence: Evidence, since: number, perSecond: number, facts: Fact[]): Problem[] {
  const latestAt = evidence.tallies.at(-1)?.at ?? 0;
  if (latestAt < since - TRACE_MS) return [];
  const churn = estimateChurn(evidence.tallies.filter(({ at }) => at >= Math.min(since, latestAt) - 5 * SECOND));
  const untraced = sumOf(churn.sources, ({ host, share }) => (host === null ? share : 0));
  const coverage = [
    { label: "Seen", value: `${formatPercent(churn.observedShare)} of new connections, the rest estimated` },
    { label: "Not traced", value: formatPercent(untraced) },
  ];
  const culprits = findCulprits(suspectsOf(churn, evidence), evidence.book, {
    hostOf: ({ host }) => host,
    describe: (_, [suspect]) => describeSuspect(suspect as Suspect, evidence),
    fleetOf: clientOf,
  });

  const problems = culprits.flatMap(({ name, about, parts }) => {
    const share = sumOf(parts, (part) => part.share);
    if (share * perSecond < evidence.thresholds.churnPerSecond || sumOf(parts, ({ seen }) => seen) < LEAST_SIGHTINGS)
      return [];
    const commonest = maxBy(Map.groupBy(parts, ({ kind }) => kind).values(), (alike) =>
      sumOf(alike, (part) => part.share),
    );
    const typical = commonest?.[0] as Suspect;
    const { kind, kept } = typical;
    const summary = `Connections are churning: ${rateOf(share * perSecond)}, ${formatPercent(share)} of all, come from ${name}${explain(typical, clientOf(typical) !== "")}.`;
    const peak = Math.max(...typical.counts);
    const pool = kind === "small-max-idle" && {
      suggestedMaxIdle: kept,
      peakConnections: peak,
      fix: `Raise maxIdle from about ${formatNumber(kept)} to maxTotal, so that the pool keeps what a burst opens.`,
    };
    const who =
      parts.length > 1 ? listHosts(parts.map(({ host }) => host)) : typical.whyShared ? clientFacts(typical) : [];
    return churnProblem(kind, share * perSecond, summary, {
      ...about,
      ...pool,
      library: typical.clients[0]?.library || undefined,
      evidence: [
        ...who,
        ...(pool ? [{ label: "Open in a burst", value: `at least ${formatNumber(peak)}` }] : []),
        ...facts,
        ...coverage,
      ],
    });
  });
  return problems.sort((a, b) => b.magnitude - a.magnitude).slice(0, MAX_CULPRITS);
}
