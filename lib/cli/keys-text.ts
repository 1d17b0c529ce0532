import { styleText } from "node:util";
import { describeLimits } from "#lib/keys/big.ts";
import type { KeyFinding } from "#lib/keys/harm.ts";
import { formatEstimate, formatLength } from "#lib/keys/key-types.ts";
import { shortName } from "#lib/keys/name.ts";
import { formatBytes, formatCount, formatNumber, formatPercent } from "#lib/model/format.ts";
import type { Key, KeyReport } from "#lib/model/keys.ts";
import { maxBy } from "#lib/model/math.ts";
import { escapeControls } from "#lib/model/printable.ts";
import { findingText, paragraphs, tagged } from "./report.ts";

const SHOWN = { findings: 3, keys: 15, patterns: 15 };

/** Numbers to the right, and a name of any width last. */
function table(title: string, header: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => row[column]?.length ?? 0)));
  const line = (row: string[]) =>
    `  ${row.map((cell, column) => (column < row.length - 1 ? cell.padStart(widths[column] ?? 0) : cell)).join("  ")}`;
  return [styleText("bold", title), styleText("dim", line(header)), ...rows.map(line)].join("\n");
}

const keyTable = (title: string, keys: Key[]) =>
  table(
    title,
    ["memory", "length", "type", "db", "key"],
    keys.map((key) => [formatBytes(key.bytes), formatLength(key), key.type, String(key.db), shortName(key.key)]),
  );

const withCommands = (finding: KeyFinding) =>
  [
    findingText(finding),
    ...finding.commands.map(({ purpose, command }) => `${tagged("", "unknown", `${purpose}:`)} ${command}`),
  ].join("\n");

export function keyReportText(report: KeyReport, findings: KeyFinding[]): string {
  const { source, big, types, patterns, topKeys } = report;
  const longest = types.flatMap(
    ({ type }) => maxBy(topKeys, (key) => (key.type === type ? (key.length ?? Number.NaN) : Number.NaN)) ?? [],
  );
  const bigCount =
    big.keys === 0
      ? `No big key${source.showsEverySize ? "" : " could be seen"}`
      : `${formatCount(big.keys, "big key")}, with ${formatBytes(big.bytes)}`;
  const sampled = patterns.some(({ isEstimate }) => isEstimate)
    ? ["~ is estimated from a sample. --exact reads every key."]
    : [];
  return paragraphs(
    `${styleText("bold", `${formatCount(report.keys, "key")}, ${formatBytes(report.bytes)}${report.isComplete ? "" : " so far"}`)} in ${source.name}${source.product ? ` (${escapeControls(source.product)})` : ""}\n${bigCount}. Big is ${describeLimits(report.limits)}.`,
    ...findings.slice(0, SHOWN.findings).map(withCommands),
    keyTable(
      big.keys > 0 ? "Big keys" : "Largest keys",
      (big.keys > 0 ? report.bigKeys : topKeys).slice(0, SHOWN.keys),
    ),
    keyTable("Longest of each type", longest),
    table(
      "Types",
      ["memory", "keys", "type"],
      types.map(({ type, keys, bytes, isEstimate }) => [
        formatEstimate(isEstimate, formatBytes(bytes)),
        formatEstimate(isEstimate, formatNumber(keys)),
        type,
      ]),
    ),
    table(
      "Patterns",
      ["memory", "keys", "no TTL", "pattern"],
      patterns
        .slice(0, SHOWN.patterns)
        .map(({ pattern, keys, bytes, noTtlShare, isEstimate }) => [
          formatBytes(bytes),
          formatNumber(keys),
          formatEstimate(isEstimate, formatPercent(noTtlShare)),
          shortName(pattern),
        ]),
    ),
    [...sampled, ...source.notes].map((note) => styleText("dim", note)).join("\n"),
  );
}
