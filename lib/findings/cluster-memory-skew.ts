import { shortName } from "#lib/keys/name.ts";
import type { Client } from "#lib/model/client.ts";
import type { Verdicts } from "#lib/model/finding.ts";
import { formatBytes, formatCount, formatNumber } from "#lib/model/format.ts";
import { databasesIn, type Info, numberIn } from "#lib/model/info.ts";
import type { BigKeyList } from "#lib/model/keys.ts";
import { maxBy, mean, sumOf } from "#lib/model/math.ts";
import { fine, type Outcome, type Problem, type Rule, unknown } from "./rule.ts";

const SKEWED_FROM = { ratio: 1.3, bytes: 8 * 1024 ** 2 };
/** Less is only a note, unless the node is on its way to maxmemory. */
const WARN_FROM = { bytes: 64 * 1024 ** 2, ofMaxmemory: 0.5 };

const CLIENT_BUFFERS = "mem_clients_normal";
const BUFFERS = [
  CLIENT_BUFFERS,
  "mem_clients_slaves",
  "mem_replication_backlog",
  "mem_aof_buffer",
  "mem_cluster_links",
];

/** A primary that serves slots. `info` is null while it does not answer. */
export type Shard = {
  address: string;
  slots: number;
  info: Info | null;
  clients?: Client[] | undefined;
  scan?: BigKeyList | undefined;
};

function measure({ info, slots, scan }: Shard) {
  const read = (field: string) => numberIn(info ?? {}, field) ?? 0;
  const [used, buffers] = [read("used_memory"), sumOf(BUFFERS, read)];
  const keys = sumOf(databasesIn(info ?? {}), (database) => database.keys);
  const data = Math.max(0, used - buffers - read("used_memory_startup"));
  // Once a listed key has been mended, the scan's total is out of date.
  const big = sumOf(scan?.bigKeys ?? [], ({ bytes }) => bytes);
  return { used, buffers, clientBuffers: read(CLIENT_BUFFERS), data, keys, slots, big, limit: read("maxmemory") };
}

type Measures = ReturnType<typeof measure>;
type Cause = Pick<Problem, "fix" | "host" | "key"> & { kind: string; bytes: number; because: string };

function buffersCause({ clients = [] }: Shard, own: Measures, usual: Measures): Cause {
  const bytes = own.buffers - usual.buffers;
  const cause = { kind: "buffers", bytes };
  if (own.clientBuffers - usual.clientBuffers < bytes / 2) {
    return {
      ...cause,
      because: `${formatBytes(own.buffers)} of it is replication, AOF and cluster buffers, not keys`,
      fix: "Look for a replica that lags or is syncing, and compare repl-backlog-size between the nodes. Moving slots will not help.",
    };
  }
  const byHost = Array.from(
    Map.groupBy(clients, ({ host }) => host),
    ([host, own]) => ({ host, held: sumOf(own, ({ memory }) => memory ?? 0) }),
  );
  const top = maxBy(byHost, ({ held }) => held);
  const host = top && top.held >= bytes / 2 ? top.host : null;
  return {
    ...cause,
    ...(host && { host }),
    because: `${formatBytes(own.clientBuffers)} of it is client buffers${host ? `, mostly those of ${host}` : ""}, not keys`,
    fix: "Make that client read its replies or send less at once, and cap it with client-output-buffer-limit or maxmemory-clients. Moving slots will not help.",
  };
}

/** What is left once buffers and slots are accounted for lies in the keys. Only a scan can name them. */
function keysCause({ scan }: Shard, own: Measures, usual: Measures, bytes: number): Cause {
  const extraKeys = own.keys - (usual.keys * own.slots) / usual.slots;
  const [tag, largest] = [scan?.tags?.[0], scan?.bigKeys[0]];
  const tagBytes = tag && extraKeys >= tag.keys / 2 ? tag.bytes : 0;
  const bigBytes = own.big - usual.big;
  if (tag && tagBytes >= Math.max(bytes / 3, bigBytes)) {
    const key = shortName(`{${tag.tag}}`);
    return {
      kind: "hash-tag",
      bytes,
      key,
      because: `${formatCount(tag.keys, "key")} with the hash tag ${key} share one slot and take ${formatBytes(tag.bytes)}`,
      fix: "Use a finer hash tag, or none where no command needs these keys together. One slot cannot be split, so rebalancing will not help.",
    };
  }
  if (scan && largest && bigBytes >= bytes / 3) {
    const key = shortName(largest.key);
    const more = scan.bigKeys.length > 1 ? `, the largest of big keys that take ${formatBytes(own.big)}` : "";
    return {
      kind: "big-keys",
      bytes,
      key,
      because: `the ${largest.type} ${key} takes ${formatBytes(largest.bytes)}${more}`,
      fix: "Split the key into parts whose names hash to different slots. A key lives on one node, so rebalancing only moves the skew.",
    };
  }
  const fix = scan
    ? "The last scan shows no one key or hash tag behind it. Scan again, and compare this node's patterns with another's."
    : "Scan the cluster's keys to name them: on the Keys page, or with poolglass keys.";
  return extraKeys * (own.data / own.keys) >= bytes / 2
    ? {
        kind: "more-keys",
        bytes,
        fix,
        because: `it has ${formatNumber(extraKeys)} more keys than its slots account for, as a shared hash tag would cause`,
      }
    : {
        kind: "larger-keys",
        bytes,
        fix,
        because: "neither slots, buffers nor the number of keys explain it, which points to big keys",
      };
}

function problemOf(shard: Shard, own: Measures, usual: Measures): Problem {
  const excess = own.used - usual.used;
  const buffers = buffersCause(shard, own, usual);
  const slots: Cause = {
    kind: "slots",
    bytes: (own.slots / usual.slots - 1) * usual.data,
    because: `it serves ${formatNumber(own.slots)} slots to their ${formatNumber(usual.slots)}`,
    fix: "Even out the slots with redis-cli --cluster rebalance, unless this node is meant to be larger.",
  };
  const keys = keysCause(shard, own, usual, excess - buffers.bytes - slots.bytes);
  const { because, bytes: _, ...cause } = maxBy([buffers, slots, keys], ({ bytes }) => bytes) as Cause;
  const isSerious = excess >= WARN_FROM.bytes || (own.limit > 0 && own.used >= own.limit * WARN_FROM.ofMaxmemory);
  const compared = (label: string, name: keyof Measures, format: (value: number) => string) => ({
    label,
    value: `${format(own[name])}, against ${format(usual[name])}`,
  });
  return {
    ...cause,
    severity: isSerious ? "warning" : "info",
    summary: `${shard.address} uses ${formatBytes(own.used)} where the other primaries average ${formatBytes(usual.used)}: ${because}.`,
    evidence: [
      compared("Slots", "slots", formatNumber),
      compared("Keys", "keys", formatNumber),
      compared("Data", "data", formatBytes),
      compared("Buffers", "buffers", formatBytes),
    ],
    magnitude: excess,
  };
}

/** An outcome for each shard. Only the heaviest can have the problem. */
export function judgeSkew(shards: Shard[]): Outcome[] {
  if (shards.length < 2) return [];
  if (shards.some(({ info }) => !info?.used_memory))
    return shards.map(() =>
      unknown("Memory cannot be compared across the cluster while a primary does not report it."),
    );
  const all = shards.map(measure);
  const own = maxBy(all, ({ used }) => used) as Measures;
  const others = all.filter((other) => other !== own);
  const names = Object.keys(own) as (keyof Measures)[];
  const usual = Object.fromEntries(names.map((name) => [name, mean(others.map((other) => other[name]))])) as Measures;
  if (own.used < usual.used * SKEWED_FROM.ratio || own.used - usual.used < SKEWED_FROM.bytes)
    return shards.map(() =>
      fine(`Memory is even across ${shards.length} primaries: the fullest uses ${formatBytes(own.used)}.`),
    );
  return shards.map((shard, index) =>
    all[index] === own ? [problemOf(shard, own, usual)] : fine("This is not the cluster's fullest primary."),
  );
}

/** It compares nodes, so its outcome comes with the evidence. */
export const clusterMemorySkew: Rule = {
  name: "cluster-memory-skew",
  check: ({ skew }) => skew ?? unknown("This node is not a primary of a cluster."),
};

/** For the command line, which judges a cluster once. */
export function skewVerdicts(shards: Shard[]): Verdicts {
  const [rule, outcomes] = [clusterMemorySkew.name, judgeSkew(shards)];
  const findings = outcomes.flatMap((outcome) => (Array.isArray(outcome) ? outcome : []));
  const [first] = outcomes;
  return {
    findings: findings.map((problem) => ({ rule, ...problem })),
    checks: findings.length === 0 && first && !Array.isArray(first) ? [{ rule, ...first }] : [],
  };
}
