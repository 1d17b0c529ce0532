import { leadOf } from "#lib/findings/account.ts";
import { triage } from "#lib/findings/triage/triage.ts";
import type { SeenFinding } from "#lib/model/finding.ts";
import type { History } from "#lib/model/incident.ts";
import { maxBy } from "#lib/model/math.ts";
import type { Series } from "#lib/model/sample.ts";
import { MINUTE, SECOND, type TimeRange } from "#lib/model/time.ts";
import type { Database } from "#lib/store/database.ts";
import { readFindings } from "#lib/store/findings.ts";
import { readHistory } from "#lib/store/history.ts";
import { findScanNear } from "#lib/store/key-reports.ts";
import { readCommandWindows, readSamples } from "#lib/store/readings.ts";
import { readSeries } from "#lib/store/series.ts";
import { optionsOfNode } from "#lib/store/servers.ts";
import { readSettings } from "#lib/store/settings.ts";
import { readSlowCommands } from "#lib/store/slow-commands.ts";

/** Triage reads every sample, so in a longer range it reads only those around the worst point. */
const LONGEST_TRIAGED_MS = 20 * MINUTE;
const COMPARED_MS = 2 * MINUTE;

function worstStretch({ from, stepMs, max }: Series, range: TimeRange): TimeRange {
  if (range.to - range.from <= LONGEST_TRIAGED_MS) return range;
  // A second's wait for a reply is as bad as a whole core.
  const badness = (index: number) => Math.max(max.cpuShare[index] ?? -1, (max.roundTripMs[index] ?? -1) / 1000);
  const inRange = max.cpuShare
    .keys()
    .filter((index) => from + (index + 1) * stepMs > range.from && from + index * stepMs <= range.to);
  const at = from + stepMs * (maxBy(inRange, badness) ?? 0);
  return { from: Math.max(range.from, at - COMPARED_MS), to: Math.min(range.to, at + stepMs + COMPARED_MS) };
}

/** A finding is dated a few samples after its cause began. */
const FINDING_LAG_MS = 3 * SECOND;

/** The minutes around a short fault would average it away, so it is the fault that is triaged. */
function stretchOfFault(findings: SeenFinding[], range: TimeRange, signature: string): TimeRange {
  const lead = leadOf(findings, range, signature);
  if (!lead || lead.severity === "info" || lead.firstSeen < range.from) return range;
  return { from: Math.max(range.from, lead.firstSeen - FINDING_LAG_MS), to: Math.min(range.to, lead.lastSeen) };
}

/** A range of a node's history with its triage: of the range, or of the fault that an automatic incident's `signature` names. */
export async function readRecording(
  db: Database,
  nodeId: number,
  range: TimeRange,
  maxPoints: number,
  signature?: string,
): Promise<History> {
  const { sampleSeconds } = await readSettings(db);
  const history = await readHistory(db, nodeId, range, { maxPoints, sampleSeconds });
  let stretch = worstStretch(history.series, signature ? stretchOfFault(history.findings, range, signature) : range);
  // One point of a long range is itself hours long.
  if (stretch.to - stretch.from > LONGEST_TRIAGED_MS)
    stretch = worstStretch(await readSeries(db, nodeId, stretch, { maxPoints, sampleSeconds: 60 }), stretch);
  const around = { from: stretch.from - COMPARED_MS, to: stretch.to + MINUTE / 2 };
  const observed = {
    samples: await readSamples(db, nodeId, around),
    commands: await readCommandWindows(db, nodeId, around),
    slowCommands: await readSlowCommands(db, nodeId, stretch),
    findings: await readFindings(db, nodeId, around),
    scan: await findScanNear(db, nodeId, stretch.to),
    events: history.events,
  };
  return { ...history, triage: triage(observed, stretch, (await optionsOfNode(db, nodeId)).thresholds) };
}
