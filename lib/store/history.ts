import type { ChurnWindow } from "#lib/model/churn.ts";
import type { History } from "#lib/model/incident.ts";
import type { KeyPoint } from "#lib/model/key-watch.ts";
import type { NodeEvent, SlowCommand } from "#lib/model/sample.ts";
import type { TimeRange } from "#lib/model/time.ts";
import { readChurnWindows, saveChurnWindow } from "./churn.ts";
import { type PackedClientList, saveClientList } from "./client-lists.ts";
import type { Database } from "./database.ts";
import { type FindingSpan, readFindings, saveFindingSpan } from "./findings.ts";
import { saveKeyPoints } from "./key-points.ts";
import { appendReadings, type Reading } from "./readings.ts";
import { type Resolution, readSeries } from "./series.ts";
import { readSlowCommands, saveSlowCommand } from "./slow-commands.ts";

/** Anything that the collector records. */
export type Entry =
  | Reading
  | { nodeId: number; kind: "event"; value: NodeEvent }
  | { nodeId: number; kind: "slowCommand"; value: SlowCommand }
  | { nodeId: number; kind: "churn"; value: ChurnWindow }
  | { nodeId: number; kind: "clientList"; value: PackedClientList }
  | { nodeId: number; kind: "keyPoints"; value: KeyPoint[] }
  | { nodeId: number; kind: "findingSpan"; value: Omit<FindingSpan, "nodeId"> };

export function record(db: Database, entries: Entry[]): Promise<void> {
  return db.write(async (transaction) => {
    await appendReadings(
      transaction,
      entries.filter((entry) => entry.kind === "sample" || entry.kind === "commands"),
    );
    for (const { nodeId, kind, value } of entries) {
      if (kind === "event") await transaction.event.create({ data: { nodeId, ...value } });
      if (kind === "churn") await saveChurnWindow(transaction, nodeId, value);
      if (kind === "clientList") await saveClientList(transaction, nodeId, value);
      if (kind === "keyPoints") await saveKeyPoints(transaction, nodeId, value);
      if (kind === "findingSpan") await saveFindingSpan(transaction, { nodeId, ...value });
      if (kind === "slowCommand") await saveSlowCommand(transaction, nodeId, value);
    }
  });
}

const MAX_EVENTS = 200;

/** The latest first. */
export const readEvents = (db: Database, nodeId: number, { from, to }: TimeRange) =>
  db.read.event.findMany({
    where: { nodeId, at: { gte: from, lte: to } },
    orderBy: { at: "desc" },
    take: MAX_EVENTS,
    omit: { id: true, nodeId: true },
  }) as Promise<NodeEvent[]>;

/** Past their limits, it has the latest events and the slowest commands. */
export async function readHistory(
  db: Database,
  nodeId: number,
  range: TimeRange,
  resolution: Resolution,
): Promise<Omit<History, "triage">> {
  return {
    series: await readSeries(db, nodeId, range, resolution),
    events: await readEvents(db, nodeId, range),
    slowCommands: await readSlowCommands(db, nodeId, range),
    churn: await readChurnWindows(db, nodeId, range),
    findings: await readFindings(db, nodeId, range),
  };
}
