import { fingerprintOf, moreTelling, type SeenFinding, worstFirst } from "#lib/model/finding.ts";
import { HOUR, type TimeRange } from "#lib/model/time.ts";
import type { Database, Transaction } from "./database.ts";

/** Bounded, so that a range's spans can be found by when they began. */
export const LONGEST_SPAN_MS = 6 * HOUR;
const MAX_SPANS_READ = 1000;

/** `finding` is how it read at its worst since `at`, with the latest `lastSeen`. */
export type FindingSpan = { nodeId: number; at: number; finding: SeenFinding };

export async function saveFindingSpan(transaction: Transaction, { nodeId, at, finding }: FindingSpan): Promise<void> {
  const key = { nodeId, at, fingerprint: fingerprintOf(finding) };
  const update = { lastSeen: finding.lastSeen, json: JSON.stringify(finding) };
  await transaction.findingSpan.upsert({
    where: { nodeId_at_fingerprint: key },
    create: { ...key, ...update },
    update,
  });
}

/** One finding per episode, as it read at its worst among the spans that touch the range. */
export async function readFindings(db: Database, nodeId: number, { from, to }: TimeRange): Promise<SeenFinding[]> {
  const spans = await db.read.findingSpan.findMany({
    where: { nodeId, at: { gte: from - LONGEST_SPAN_MS, lte: to }, lastSeen: { gte: from } },
    orderBy: { at: "desc" },
    take: MAX_SPANS_READ,
    select: { json: true },
  });
  const episodes = new Map<string, SeenFinding>();
  for (const { json } of spans) {
    const finding: SeenFinding = JSON.parse(json);
    const key = `${fingerprintOf(finding)}${finding.firstSeen}`;
    const later = episodes.get(key) ?? finding;
    episodes.set(key, { ...moreTelling(later, finding), lastSeen: later.lastSeen });
  }
  return [...episodes.values()].sort(worstFirst);
}
