import { hash } from "node:crypto";
import { type KeyHistory, type KeyPoint, type KeySize, WATCH_STEP_MS } from "#lib/model/key-watch.ts";
import type { KeyRef } from "#lib/model/keys.ts";
import type { Line } from "#lib/model/sample.ts";
import { ceilTo, floorTo, HOUR, MINUTE, type TimeRange } from "#lib/model/time.ts";
import type { Database, Transaction } from "./database.ts";

const THIN_AFTER_MS = 7 * HOUR;
const THINNED_STEP_MS = 5 * MINUTE;
const MAX_POINTS = 360;

/** A name can be thousands of bytes, and a point is a few. */
const seriesOf = ({ db, key }: KeyRef) => hash("sha256", `${db} ${key}`, "buffer").readUIntBE(0, 6);

export async function saveKeyPoints(transaction: Transaction, nodeId: number, points: KeyPoint[]): Promise<void> {
  for (const point of points) {
    const { at, length, bytes } = point;
    // A step is read again when the watches change, and two watches may share a key.
    await transaction.$executeRaw`INSERT OR REPLACE INTO "KeyPoint" ("nodeId", series, at, length, bytes)
      VALUES (${nodeId}, ${seriesOf(point)}, ${at}, ${length}, ${bytes})`;
  }
}

/** From several nodes, since a cluster's key may have been on any of them. */
export async function readKeyHistory(
  db: Database,
  nodeIds: number[],
  refs: KeyRef[],
  range: TimeRange,
): Promise<KeyHistory> {
  const unit = range.from < Date.now() - THIN_AFTER_MS ? THINNED_STEP_MS : WATCH_STEP_MS;
  const stepMs = Math.max(unit, ceilTo((range.to - range.from) / MAX_POINTS, unit));
  const from = floorTo(range.from, stepMs);
  const gaps = (): Line => Array(Math.floor((range.to - from) / stepMs) + 1).fill(null);

  const keys = await Array.fromAsync(refs, async (ref) => {
    const lines = { length: gaps(), bytes: gaps() };
    const rows = await db.read.$queryRaw<(KeySize & { step: bigint })[]>`
      SELECT CAST((at - ${from}) / ${stepMs} AS INTEGER) AS step, max(length) AS length, max(bytes) AS bytes
      FROM "KeyPoint" WHERE "nodeId" IN (SELECT value FROM json_each(${JSON.stringify(nodeIds)}))
        AND series = ${seriesOf(ref)} AND at BETWEEN ${from} AND ${range.to}
      GROUP BY step`;
    for (const { step, length, bytes } of rows) {
      lines.length[Number(step)] = length === null ? null : Number(length);
      lines.bytes[Number(step)] = bytes === null ? null : Number(bytes);
    }
    return { ...ref, ...lines };
  });
  return { from, to: range.to, stepMs, keys };
}

/** Of each key's old points, one in five minutes stays, holding the peaks of them all. */
export async function thinKeyPoints(db: Database, now: number): Promise<void> {
  const where = { kept: false, at: { lt: floorTo(now - THIN_AFTER_MS, THINNED_STEP_MS) } };
  for (;;) {
    const oldest = await db.read.keyPoint.findFirst({ where, orderBy: { at: "asc" } });
    if (!oldest) return;
    const at = floorTo(oldest.at, THINNED_STEP_MS);
    const within = { at: { gte: at, lt: at + THINNED_STEP_MS } };
    await db.write(async ({ keyPoint }) => {
      const peaks = await keyPoint.groupBy({
        by: ["nodeId", "series"],
        where: within,
        _max: { length: true, bytes: true },
      });
      await keyPoint.deleteMany({ where: within });
      await keyPoint.createMany({ data: peaks.map(({ _max, ...ids }) => ({ ...ids, ..._max, at, kept: true })) });
    });
  }
}
