import type { Fact, Finding, Severity } from "#lib/model/finding.ts";
import {
  formatBytes,
  formatCount,
  formatDuration,
  formatList,
  formatMilliseconds,
  formatNumber,
  formatPercent,
} from "#lib/model/format.ts";
import type { BigKeyList, HarmContext, Key, KeyReport, KeySource, Lazyfree } from "#lib/model/keys.ts";
import { clamp, maxBy } from "#lib/model/math.ts";
import type { SlowCommand } from "#lib/model/sample.ts";
import { SECOND } from "#lib/model/time.ts";
import { commandsFor, fixFor, type KeyCommand } from "./fixes.ts";
import { formatLength } from "./key-types.ts";
import { shortName } from "./name.ts";

export const BIG_KEY_RULE = "big-key";
const MAX_FINDINGS = 20;

/** Among a server's other findings, more would crowd them out. */
export const LIVE_FINDINGS = 3;

/** A stall this long times clients out. */
const CRITICAL_STALL_MS = 100;
const CRITICAL_BYTES = 100 * 1024 ** 2;

/** An element of a table takes longer to free the less of the table fits the processor's cache. */
const freeElementMs = (elements: number) => clamp(0.0003 * Math.sqrt(elements / 1e6), 0.00008, 0.0005);

/** Lists and streams are freed a node at a time. */
const FREE_NODE_MS = 0.0001;
const NODE_BYTES = 4096;
const COMPRESSED_BYTES_PER_MS = 200_000;

export type KeyFinding = Finding & {
  db: number;
  keyBase64: string /** For the redis-cli prompt. */;
  commands: KeyCommand[];
};

export type JudgedReport = KeyReport & { findings: KeyFinding[] };

type NodeData = { bytes: number; source: Pick<KeySource, "at" | "lazyfree"> };

/** The slow log cuts a name at 128 bytes, and says so. */
export function namesKey({ key: logged }: SlowCommand, key: string): boolean {
  const start = logged?.endsWith(" more bytes)") && /^(.+)\.\.\. \(\d+ more bytes\)$/s.exec(logged)?.[1];
  return logged === key || (typeof start === "string" && key.startsWith(start));
}

/** About how long freeing the key keeps the server's one thread. */
export function freeingMs({ type, encoding, length, bytes }: Key): number {
  if (type === "list" || type === "stream") return (bytes / NODE_BYTES) * FREE_NODE_MS;
  const isTable = encoding ? /hashtable|skiplist/.test(encoding) : type !== "string";
  const elements = isTable ? (length ?? bytes / 64) : 0;
  return elements * freeElementMs(elements);
}

function describeFreeing(stallMs: number, isLazy: Lazyfree["del"], setting: string): string {
  if (stallMs < 1) return "takes under 1 ms";
  if (isLazy) return `is done in the background (${setting} is on)`;
  const stall = `blocks the server for about ${formatMilliseconds(stallMs)}`;
  return isLazy === null ? `${stall}, unless ${setting} is on` : `${stall} (${setting} is off)`;
}

function expiryFact({ expiresAtMs }: Key, { source }: NodeData, stallMs: number): Fact {
  if (expiresAtMs === null) return { label: "Expiry", value: "none" };
  const left = (expiresAtMs - source.at) / SECOND;
  const when = left > 0 ? `${formatDuration(left)} after it was read` : "already due";
  const isSilent = stallMs >= 1 && !source.lazyfree.expire;
  const freeing = describeFreeing(stallMs, source.lazyfree.expire, "lazyfree-lazy-expire");
  return { label: "Expiry", value: `${when}; it ${freeing}${isSilent ? ", with no slow log entry" : ""}` };
}

/** What one big key does to its server, and what to do about it. */
export function harmOf(key: Key, report: NodeData, context: HarmContext): KeyFinding {
  const { lazyfree } = report.source;
  const { linkMbits, slowCommands } = context;
  const wireBytes = key.type === "string" ? (key.length ?? key.bytes) : key.bytes;
  const reads = (linkMbits * 1e6) / 8 / Math.max(1, wireBytes);
  const link = linkMbits >= 1000 ? `${formatNumber(linkMbits / 1000)} Gbit/s` : `${formatNumber(linkMbits)} Mbit/s`;
  const share = Math.min(1, key.bytes / Math.max(1, report.bytes));
  const stallMs = freeingMs(key);
  const slow = slowCommands.filter((command) => namesKey(command, key.key));
  const slowestMs = (maxBy(slow, ({ microseconds }) => microseconds)?.microseconds ?? 0) / 1000;
  const slowNames = formatList([...new Set(slow.map(({ command }) => command.toUpperCase()))]);

  const expiryStallMs = key.expiresAtMs !== null && !lazyfree.expire ? stallMs : 0;
  const isCritical = Math.max(slowestMs, expiryStallMs) >= CRITICAL_STALL_MS || key.bytes >= CRITICAL_BYTES;
  const severity: Severity = isCritical ? "critical" : "warning";

  const fillsLink = `${formatCount(reads, "full read")} a second would fill a ${link} link`;
  let worst = fillsLink;
  if (slow.length > 0) worst = `${slowNames} on it blocked the server for up to ${formatMilliseconds(slowestMs)}`;
  else if (expiryStallMs >= 10) worst = `its expiry can block the server for about ${formatMilliseconds(stallMs)}`;
  const size = key.type === "string" || key.length === null ? "" : ` with ${formatLength(key)}`;
  const name = shortName(key.key);
  const place = key.db === 0 ? "" : ` in database ${key.db}`;

  return {
    rule: BIG_KEY_RULE,
    severity,
    summary: `The ${key.type} ${name}${place} takes ${formatBytes(key.bytes)}${size}: ${worst}.`,
    key: name,
    db: key.db,
    keyBase64: key.keyBase64,
    evidence: [
      { label: "Share of the node's data", value: formatPercent(share) },
      { label: "Network", value: fillsLink },
      { label: "DEL", value: describeFreeing(stallMs, lazyfree.del, "lazyfree-lazy-user-del") },
      expiryFact(key, report, stallMs),
      ...(slow.length > 0
        ? [
            {
              label: "Slow log",
              value: `${formatCount(slow.length, "call")} of ${slowNames}, up to ${formatMilliseconds(slowestMs)}`,
            },
          ]
        : []),
    ],
    fix: fixFor(key, expiryStallMs >= 1),
    commands: commandsFor(key),
    magnitude: key.bytes,
  };
}

/** For the largest big keys, and for any other that the slow log names. Critical ones come first. */
export function keyFindings(report: BigKeyList, context: HarmContext, most = MAX_FINDINGS): KeyFinding[] {
  const slowKeys = new Set(context.slowCommands.map(({ key }) => key));
  return report.bigKeys
    .filter(({ key }, rank) => rank < most || slowKeys.has(key))
    .slice(0, 2 * most)
    .map((key) => harmOf(key, report, context))
    .sort((a, b) => Number(b.severity === "critical") - Number(a.severity === "critical"));
}

/** For a server's verdicts and its incidents. They hold a name only where a share link masks it, so no command. */
export function datedFindings(scan: BigKeyList, context: HarmContext, now: number): Finding[] {
  const dating = [
    { label: "Scanned", value: formatGap(scan.source.at, now) },
    { label: "Big keys in all", value: formatNumber(scan.big.keys) },
  ];
  return keyFindings(scan, context, LIVE_FINDINGS).map(({ db, keyBase64: _name, commands: _commands, ...finding }) => ({
    ...finding,
    ...groupOfDatabase(db),
    evidence: [...finding.evidence, ...dating],
  }));
}

/** Tells apart the findings about keys of one name. */
export const groupOfDatabase = (db: number) => (db === 0 ? {} : { group: `database ${db}` });

/** "5 min earlier" */
export const formatGap = (at: number, other: number) =>
  `${formatDuration(Math.round(Math.abs(at - other) / SECOND))} ${at > other ? "later" : "earlier"}`;

/** About how long MEMORY USAGE with SAMPLES 0 and DEBUG OBJECT together keep the server. */
export const exactMeasureMs = (key: Key) => 2 * freeingMs(key) + key.bytes / COMPRESSED_BYTES_PER_MS;
