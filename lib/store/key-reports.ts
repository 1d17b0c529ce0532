import type { KeyReport, KeySource, ReportHeading } from "#lib/model/keys.ts";
import { maxBy } from "#lib/model/math.ts";
import type { SlowCommand } from "#lib/model/sample.ts";
import { lazyfreeWith } from "#lib/model/server-options.ts";
import { DAY, type TimeRange } from "#lib/model/time.ts";
import type { Database } from "./database.ts";
import { newId } from "./ids.ts";
import { pack, unpack } from "./pack.ts";
import { optionsOfNode } from "./servers.ts";

const MAX_LISTED = 500;
const MAX_SLOW_COMMANDS = 1000;

export async function saveKeyReport(db: Database, nodeId: number | null, found: KeyReport): Promise<string> {
  const declared = nodeId === null ? {} : (await optionsOfNode(db, nodeId)).declared;
  const report = { ...found, source: { ...found.source, lazyfree: lazyfreeWith(found.source.lazyfree, declared) } };
  const { source, keys, bytes, isComplete } = report;
  const heading = { kind: source.kind, name: source.name, sourceAt: source.at, keys, bytes, isComplete };
  const data = { ...heading, id: newId(), nodeId, at: Date.now(), report: pack(report) };
  await db.write(({ keyReport }) => keyReport.create({ data, select: { id: true } }));
  return data.id;
}

/** Newest first. A null node lists the dumps that were given to no server. */
export async function listKeyReports(db: Database, nodeId: number | null): Promise<ReportHeading[]> {
  const rows = await db.read.keyReport.findMany({
    where: { nodeId },
    orderBy: { at: "desc" },
    take: MAX_LISTED,
    omit: { nodeId: true, at: true, report: true },
  });
  return rows.map(({ sourceAt, kind, ...row }) => ({ ...row, kind: kind as KeySource["kind"], at: sourceAt }));
}

export async function findKeyReport(db: Database, id: string) {
  const row = await db.read.keyReport.findUnique({ where: { id } });
  return row && { nodeId: row.nodeId, report: unpack<KeyReport>(row.report) };
}

const completeScans = (nodeId: number, { from, to }: TimeRange) => ({
  nodeId,
  kind: "scan",
  isComplete: true,
  at: { gte: from, lte: to },
});

/** The node's last complete scan in the range. */
export async function findScan(db: Database, nodeId: number, range: TimeRange): Promise<KeyReport | null> {
  const row = await db.read.keyReport.findFirst({
    where: completeScans(nodeId, range),
    orderBy: { at: "desc" },
  });
  return row && unpack<KeyReport>(row.report);
}

/** The node's complete scan that is nearest to `at`, within a day either way. */
export async function findScanNear(db: Database, nodeId: number, at: number): Promise<KeyReport | null> {
  const scans = await db.read.keyReport.findMany({
    where: completeScans(nodeId, { from: at - DAY, to: at + DAY }),
    select: { id: true, at: true },
  });
  const nearest = maxBy(scans, (scan) => -Math.abs(scan.at - at));
  return (nearest && (await findKeyReport(db, nearest.id))?.report) ?? null;
}

export const deleteKeyReport = (db: Database, id: string) =>
  db.write(({ keyReport }) => keyReport.deleteMany({ where: { id } }));

/** The latest slow commands within a day of `at` that name a key, or one that starts with `keyStart`. */
export const slowCommandsOnKeys = (db: Database, nodeId: number, at: number, keyStart = ""): Promise<SlowCommand[]> =>
  db.read.slowCommand.findMany({
    where: { nodeId, at: { gte: at - DAY, lte: at + DAY }, key: { gte: keyStart, lte: `${keyStart}\u{10ffff}` } },
    orderBy: { at: "desc" },
    take: MAX_SLOW_COMMANDS,
    omit: { nodeId: true },
  });
