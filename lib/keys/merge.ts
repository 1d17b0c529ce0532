import { worstFirst } from "#lib/model/finding.ts";
import type { Amount, KeyReport } from "#lib/model/keys.ts";
import { sumOf } from "#lib/model/math.ts";
import type { JudgedReport } from "./harm.ts";
import { largestFirst, MAX_BIG_KEYS } from "./report.ts";

const MAX_PATTERNS = 1000;
const MAX_FINDINGS = 50;

const total = (parts: Amount[]): Amount => ({
  keys: sumOf(parts, ({ keys }) => keys),
  bytes: sumOf(parts, ({ bytes }) => bytes),
});

function addUp<T extends Amount>(rows: T[], nameOf: (row: T) => unknown, more?: (parts: T[]) => Partial<T>): T[] {
  return Array.from(Map.groupBy(rows, nameOf).values(), (parts) => ({
    ...(parts[0] as T),
    ...total(parts),
    ...more?.(parts),
  }));
}

const anyEstimate = (parts: { isEstimate: boolean }[]) => ({ isEstimate: parts.some((part) => part.isEstimate) });

/** One shard's report, and its primary's address. */
export type ShardReport = { node: string; report: JudgedReport };

/** One report on a cluster of `shardCount` shards, in which every key and finding says its node. */
export function mergeReports(name: string, parts: ShardReport[], shardCount: number): JudgedReport | null {
  const reports = parts.map(({ report }) => report);
  const [first] = reports;
  if (!first) return null;
  const all = <T>(pick: (report: KeyReport) => T[]) => reports.flatMap(pick);
  const keysIn = (list: "bigKeys" | "topKeys") =>
    parts
      .flatMap(({ node, report }) => report[list].map((key) => ({ ...key, node })))
      .sort(largestFirst)
      .slice(0, MAX_BIG_KEYS);
  const missing = shardCount - parts.length;
  return {
    source: {
      ...first.source,
      name,
      at: Math.min(...reports.map(({ source }) => source.at)),
      showsEverySize: reports.every(({ source }) => source.showsEverySize),
      notes: [
        ...(missing > 0 ? [`${missing} of ${shardCount} primaries are not counted.`] : []),
        `The nodes read: ${reports.map(({ source }) => source.name).join(", ")}.`,
        ...new Set(all(({ source }) => source.notes).filter((note) => note !== ONE_OF_A_CLUSTER)),
      ],
    },
    isComplete: missing === 0 && reports.every(({ isComplete }) => isComplete),
    ...total(reports),
    limits: first.limits,
    big: total(reports.map(({ big }) => big)),
    bigKeys: keysIn("bigKeys"),
    topKeys: keysIn("topKeys"),
    tags: all(({ tags = [] }) => tags).sort(largestFirst),
    types: addUp(
      all(({ types }) => types),
      ({ type }) => type,
      anyEstimate,
    ).sort(largestFirst),
    databases: addUp(
      all(({ databases }) => databases),
      ({ db }) => db,
    ),
    histogram: addUp(
      all(({ histogram }) => histogram),
      ({ from }) => from,
    ).sort((a, b) => a.from - b.from),
    patterns: addUp(
      all(({ patterns }) => patterns),
      ({ pattern }) => pattern,
      (rows) => ({
        ...anyEstimate(rows),
        noTtlShare: sumOf(rows, ({ keys, noTtlShare }) => keys * noTtlShare) / (total(rows).keys || 1),
      }),
    )
      .sort(largestFirst)
      .slice(0, MAX_PATTERNS),
    findings: parts
      .flatMap(({ node, report }) =>
        report.findings.map((finding) => ({
          ...finding,
          node,
          evidence: [{ label: "Node", value: node }, ...finding.evidence],
        })),
      )
      .sort(worstFirst)
      .slice(0, MAX_FINDINGS),
  };
}

export const ONE_OF_A_CLUSTER = "This is one node of a cluster, and only its own keys are counted.";
