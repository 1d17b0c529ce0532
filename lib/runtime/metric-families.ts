import { OTHER_HOSTS } from "#lib/connections/churn.ts";
import { maskNamedKey } from "#lib/incidents/mask.ts";
import { shortName } from "#lib/keys/name.ts";
import type { ChurnWindow } from "#lib/model/churn.ts";
import { SEVERITIES, worstFirst } from "#lib/model/finding.ts";
import type { Measure, WatchStatus } from "#lib/model/key-watch.ts";
import { sumOf } from "#lib/model/math.ts";
import type { Metric } from "#lib/model/sample.ts";
import type { NodeStatus } from "#lib/model/server.ts";
import { SECOND } from "#lib/model/time.ts";

/** Longer than a usual scrape interval, so that a burst between two scrapes still shows. */
export const CHURN_SECONDS = 60;

const MOST_SOURCES = 10;
const MOST_FINDINGS = 20;

type NodeFacts = NodeStatus & { churn: ChurnWindow[]; watches: WatchStatus[] };

/** A value, then its labels. An unknown value gives no series. */
type Reading = [value: number | null | undefined, ...labels: string[]];

type Family = {
  help: string;
  labels?: string[];
  /** The others are left out while a node is down, since its last readings would pass for fresh ones. */
  evenWhenDown?: true;
  read(node: NodeFacts): Reading[];
};

const sampled = (metric: Metric, help: string, unit = 1): Family => ({
  help,
  read({ latest }) {
    const value = latest?.[metric];
    return typeof value === "number" ? [[value / unit]] : [];
  },
});

function highest(values: (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return known.length > 0 ? Math.max(...known) : null;
}

function churnBySource({ churn }: NodeFacts): Reading[] {
  const parts = churn.flatMap(({ shares, perSecond, seconds }) =>
    shares.map(([source, share]) => ({ source, rate: (share * perSecond * seconds) / CHURN_SECONDS })),
  );
  return [...Map.groupBy(parts, ({ source }) => source)]
    .map(([source, own]) => ({ source, rate: sumOf(own, ({ rate }) => rate) }))
    .sort((a, b) => b.rate - a.rate)
    .map(({ source, rate }, rank) => [rate, rank < MOST_SOURCES ? source : OTHER_HOSTS]);
}

/** A pattern is one series, since the keys that match it come and go without limit. */
const perWatch = (help: string, read: (watch: WatchStatus) => number | null): Family => ({
  help,
  labels: ["watch_id", "db", "key", "measure"],
  read: ({ watches }) =>
    watches.map((watch) => [read(watch), watch.id, String(watch.db), shortName(watch.key), watch.measure]),
});

const largest =
  (measure: Measure) =>
  ({ keys }: WatchStatus) =>
    highest(keys.map((key) => key[measure]));

/** The gauges of each node, by their names after `poolglass_`. */
export const NODE_FAMILIES: Record<string, Family> = {
  node_up: {
    help: "1 while the node answers Poolglass.",
    evenWhenDown: true,
    read: ({ state }) => [[Number(state.kind === "up")]],
  },
  node_full: {
    help: "1 while the node refuses Poolglass for want of a connection slot.",
    evenWhenDown: true,
    read: ({ state }) => [[Number(state.kind === "full")]],
  },
  last_sample_timestamp_seconds: {
    help: "When the node was last sampled.",
    evenWhenDown: true,
    read: ({ latest }) => [[latest && latest.at / SECOND]],
  },
  new_connections_per_second: sampled("newConnectionsPerSecond", "Connections opened, in the latest sample."),
  peak_new_connections_per_second: {
    help: "Connections opened, in the busiest of the last 60 samples.",
    read: ({ trend }) => [[highest(trend)]],
  },
  rejected_connections_per_second: sampled("rejectedConnectionsPerSecond", "Connections refused at maxclients."),
  commands_per_second: sampled("commandsPerSecond", "Commands run, without Poolglass's own."),
  connected_clients: sampled("connectedClients", "Open connections, without Poolglass's own."),
  max_clients: sampled("maxClients", "The maxclients setting."),
  cpu_ratio: sampled("cpuShare", "The share of one core that the node uses."),
  memory_used_bytes: sampled("usedMemory", "The node's used_memory."),
  memory_max_bytes: sampled("maxMemory", "The maxmemory setting."),
  round_trip_seconds: sampled("roundTripMs", "How long the node took to answer the latest sample.", SECOND),
  churn_connections_per_second: {
    help: "Traced new connections by host, or by its service where it has a label, averaged over a minute.",
    labels: ["source"],
    read: churnBySource,
  },
  connections: {
    help: "Open connections by class, in the latest client list.",
    labels: ["class"],
    read: ({ clients, clientsProblem }) =>
      clients && !clientsProblem ? Object.entries(clients.classes).map(([name, count]) => [count, name]) : [],
  },
  open_findings: {
    help: "Open findings that are not muted.",
    labels: ["severity"],
    read: ({ findings }) =>
      SEVERITIES.map((severity) => [findings.filter((finding) => finding.severity === severity).length, severity]),
  },
  finding: {
    help: "The worst open findings, each with the host, key or group to blame.",
    labels: ["rule", "severity", "culprit"],
    read: ({ findings }) =>
      findings
        .toSorted(worstFirst)
        .slice(0, MOST_FINDINGS)
        // As in alerts: a key's name may hold a session's id.
        .map((finding) => maskNamedKey(finding))
        .map(({ rule, severity, host, key, group }) => [1, rule, severity, shortName(host ?? key ?? group ?? "")]),
  },
  could_not_check: {
    help: "1 for each rule that lacks the evidence to say.",
    labels: ["rule"],
    read: ({ checks }) => checks.filter(({ outcome }) => outcome === "unknown").map(({ rule }) => [1, rule]),
  },
  watched_key_length: perWatch("Elements, or a string's bytes. For a pattern, its longest key.", largest("length")),
  watched_key_bytes: perWatch("Memory. For a pattern, its largest key.", largest("bytes")),
  watched_key_threshold: perWatch("The watch's threshold, in its measure.", ({ threshold }) => threshold),
};
