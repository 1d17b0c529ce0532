import type { Fact, Severity } from "#lib/model/finding.ts";
import { formatBytes, formatDuration, formatNumber, formatPercent } from "#lib/model/format.ts";
import { type Info, numberIn } from "#lib/model/info.ts";
import { mean, median } from "#lib/model/math.ts";
import type { Sample } from "#lib/model/sample.ts";
import { SECOND } from "#lib/model/time.ts";
import { fine, type Rule, recent, unknown } from "./rule.ts";

const TIME_LEFT = { critical: 300, warning: 3600 };

/** A trend is trusted this many times as far ahead as it has lasted. */
const FORESIGHT = 20;

/** Bytes a second, where memory rose in every quarter of the last minutes or seconds. A step is no trend. */
function steadyGrowth(samples: Sample[]): { perSecond: number; seconds: number } | null {
  for (const span of [600, 60, 10]) {
    const window = recent(samples, "usedMemory", span);
    const size = Math.floor(window.length / 4);
    if (size < 2) continue;
    const quarters = [4, 3, 2, 1].map((back) =>
      window.slice(window.length - back * size, window.length - (back - 1) * size),
    );
    const levels = quarters.map((quarter) => median(quarter.map(({ usedMemory }) => usedMemory)));
    const rises = levels.slice(1).map((level, index) => level - (levels[index] ?? 0));
    const seconds = ((window.at(-1)?.at ?? 0) - (window[0]?.at ?? 0)) / SECOND;
    if (rises.every((rise) => rise > 0 && rise > mean(rises) / 3))
      return { perSecond: (mean(rises) * (window.length - 1)) / size / seconds, seconds };
  }
  return null;
}

function breakdown(info: Info, used: number) {
  const bytes = (field: string) => numberIn(info, field) ?? 0;
  const clients = bytes("mem_clients_normal");
  const replication = bytes("mem_replication_backlog") + bytes("mem_clients_slaves");
  const data = Math.max(0, used - clients - replication - bytes("used_memory_startup"));
  // The process's own code and stack are resident too, so the allocator's figure is the better one.
  const fragmentation = numberIn(info, "allocator_frag_bytes") ?? Math.max(0, bytes("used_memory_rss") - used);
  const parts = { Data: data, "Client buffers": clients, Replication: replication, Fragmentation: fragmentation };
  const facts: Fact[] = Object.entries(parts).map(([label, value]) => ({ label, value: formatBytes(value) }));
  return { facts: "mem_clients_normal" in info ? facts : [], isBuffers: clients + replication > used / 4 };
}

export const memoryPressure: Rule = {
  name: "memory-pressure",
  check({ info, samples, thresholds }) {
    const used = info && numberIn(info, "used_memory");
    if (!info || used === null) return unknown("Memory is unknown: it needs the memory section of INFO.");
    const maxmemory = numberIn(info, "maxmemory");
    const limit = maxmemory || numberIn(info, "total_system_memory");
    if (!limit) return unknown(`Memory is at ${formatBytes(used)}, with no maxmemory to measure it against.`);

    // Replica buffers do not count towards maxmemory.
    const counted = used - (maxmemory ? (numberIn(info, "mem_not_counted_for_evict") ?? 0) : 0);
    const share = counted / limit;
    const use = `${formatBytes(counted)} of ${maxmemory ? "" : "the machine's "}${formatBytes(limit)}`;
    const evictions =
      mean(recent(samples, "evictedKeysPerSecond", 30).map((sample) => sample.evictedKeysPerSecond)) || 0;
    const growth = steadyGrowth(samples);
    const left = growth ? Math.max(0, limit - counted) / growth.perSecond : Number.POSITIVE_INFINITY;
    const isFilling = growth !== null && left < Math.min(TIME_LEFT.warning, FORESIGHT * growth.seconds);
    if (share * 100 < thresholds.memoryPercent && !isFilling && evictions === 0) return fine(`Room in memory: ${use}.`);

    const policy = maxmemory ? (info.maxmemory_policy ?? "unknown") : "none, as maxmemory is not set";
    const { facts, isBuffers } = breakdown(info, used);
    // A cache that evicts any key is meant to be full.
    const isCache = policy.startsWith("allkeys") && !isBuffers;
    const isUrgent = !/^(allkeys|volatile)/.test(policy) && (share >= 0.98 || (isFilling && left < TIME_LEFT.critical));
    const severity: Severity = isCache ? "info" : isUrgent ? "critical" : "warning";
    const outlook =
      evictions > 0
        ? `${formatNumber(evictions)} keys a second are being evicted`
        : `${isFilling ? `it will be full in ${formatDuration(left)}, and then` : "when it is full"} ${consequenceOf(policy)}`;
    return [
      {
        severity,
        summary: `Memory is ${formatPercent(share)} full, at ${use}; ${outlook}.`,
        evidence: [
          { label: "Policy", value: policy },
          { label: "Evictions", value: `${formatNumber(evictions)}/s` },
          ...facts,
        ],
        fix: isBuffers
          ? "Buffers, not data, take much of it: find the client with the large buffer, and set maxmemory-clients."
          : isCache
            ? "For a cache this is normal. If its hit rate suffers, raise maxmemory."
            : "Find the big keys and those without a TTL, or raise maxmemory.",
        magnitude: share,
      },
    ];
  },
};

function consequenceOf(policy: string): string {
  if (policy.startsWith("allkeys")) return "keys are evicted";
  if (policy.startsWith("volatile")) return "keys with a TTL are evicted";
  return policy.startsWith("none") ? "the server swaps or is killed" : "writes fail";
}
