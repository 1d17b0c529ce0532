import type { CommandWindow, Sample } from "#lib/model/sample.ts";
import { floorTo, MINUTE, SECOND, type TimeRange } from "#lib/model/time.ts";
import type { Database, Transaction } from "./database.ts";
import { pack, unpack } from "./pack.ts";
import { ROLLUP_SECONDS, Rollups } from "./rollup.ts";
import { packSamples, unpackSamples } from "./sample-block.ts";

type Kinds = { sample: Sample; commands: CommandWindow };
type Row = { kind: string; json: string };

export type Reading = { [Kind in keyof Kinds]: { nodeId: number; kind: Kind; value: Kinds[Kind] } }[keyof Kinds];

const valuesOf = <Kind extends keyof Kinds>(rows: Row[], kind: Kind) =>
  rows.filter((row) => row.kind === kind).map(({ json }): Kinds[Kind] => JSON.parse(json));

/** In time order. A moment can come twice, after the clock stepped back or while a minute is being sealed. */
const inOrder = <T extends { at: number }>(values: T[]) =>
  [...new Map(values.map((value) => [value.at, value])).values()].sort((a, b) => a.at - b.at);

export async function appendReadings(transaction: Transaction, readings: Reading[]): Promise<void> {
  // One statement for any number of rows. Prisma would compile createMany anew for each batch.
  await transaction.$executeRaw`
    INSERT INTO Reading (nodeId, kind, at, json)
    SELECT value ->> 'nodeId', value ->> 'kind', value ->> '$.value.at', value -> 'value'
    FROM json_each(${JSON.stringify(readings)})`;
}

async function rollUp(transaction: Transaction, nodeId: number, minute: number, samples: Sample[]): Promise<void> {
  for (const [tier, seconds] of ROLLUP_SECONDS.entries()) {
    const at = floorTo(minute, seconds * SECOND);
    const rollup = new Rollups(1);
    const finer = ROLLUP_SECONDS[tier - 1];
    if (finer) {
      const where = { nodeId, seconds: finer, at: { gte: at, lt: at + seconds * SECOND } };
      for (const { data } of await transaction.rollup.findMany({ where })) rollup.addStored(0, data);
    } else {
      for (const sample of samples) rollup.addSample(0, sample);
    }
    const [key, data] = [{ nodeId, seconds, at }, rollup.toBytes()];
    await transaction.rollup.upsert({ where: { nodeId_seconds_at: key }, create: { ...key, data }, update: { data } });
  }
}

async function sealMinute(transaction: Transaction, nodeId: number, at: number, rows: Row[]): Promise<void> {
  const where = { nodeId_at: { nodeId, at } };
  const sealed = await transaction.sampleBlock.findUnique({ where });
  const samples = inOrder([...(sealed ? unpackSamples(at, sealed.samples) : []), ...valuesOf(rows, "sample")]);
  const commands = inOrder([
    ...(sealed ? unpack<CommandWindow[]>(sealed.commands) : []),
    ...valuesOf(rows, "commands"),
  ]);
  const block = { samples: packSamples(at, samples), commands: pack(commands) };
  await transaction.sampleBlock.upsert({ where, create: { nodeId, at, ...block }, update: block });
  await rollUp(transaction, nodeId, at, samples);
}

/** Packs the readings of every minute that is over into blocks and rollups, a node and minute per transaction. */
export async function sealReadings(db: Database, now: number): Promise<void> {
  const minutes = await db.read.$queryRaw<{ nodeId: number; first: number; ids: string }[]>`
    SELECT nodeId, min(at) AS first, json_group_array(id) AS ids FROM Reading
    WHERE at < ${floorTo(now, MINUTE)} GROUP BY CAST(at / ${MINUTE} AS INTEGER), nodeId`;
  for (const { nodeId, first, ids } of minutes) {
    await db.write(async (transaction) => {
      const rows = await transaction.$queryRaw<Row[]>`
        DELETE FROM Reading WHERE id IN (SELECT value FROM json_each(${ids})) RETURNING kind, json`;
      await sealMinute(transaction, Number(nodeId), floorTo(Number(first), MINUTE), rows);
    });
  }
}

/** Read these before the blocks or rollups, so that a minute sealed between the two queries is not missed. */
export async function readUnsealed<Kind extends keyof Kinds>(
  db: Database,
  nodeId: number,
  kind: Kind,
  range: TimeRange,
) {
  const where = { nodeId, kind, at: { gte: range.from, lte: range.to } };
  return valuesOf(await db.read.reading.findMany({ where, select: { kind: true, json: true } }), kind);
}

const blocksIn = (nodeId: number, { from, to }: TimeRange) => ({ nodeId, at: { gte: floorTo(from, MINUTE), lte: to } });

const within = <T extends { at: number }>(values: T[], { from, to }: TimeRange) =>
  inOrder(values.filter(({ at }) => at >= from && at <= to));

export const readSampleBlocks = (db: Database, nodeId: number, range: TimeRange) =>
  db.read.sampleBlock.findMany({ where: blocksIn(nodeId, range), select: { at: true, samples: true } });

export async function readSamples(db: Database, nodeId: number, range: TimeRange): Promise<Sample[]> {
  const unsealed = await readUnsealed(db, nodeId, "sample", range);
  const blocks = await readSampleBlocks(db, nodeId, range);
  return within([...blocks.flatMap(({ at, samples }) => unpackSamples(at, samples)), ...unsealed], range);
}

export async function readCommandWindows(db: Database, nodeId: number, range: TimeRange): Promise<CommandWindow[]> {
  const unsealed = await readUnsealed(db, nodeId, "commands", range);
  const blocks = await db.read.sampleBlock.findMany({ where: blocksIn(nodeId, range), select: { commands: true } });
  return within([...blocks.flatMap(({ commands }) => unpack<CommandWindow[]>(commands)), ...unsealed], range);
}

export async function lastSampleAt(db: Database, nodeId: number): Promise<number | null> {
  const newest = { where: { nodeId }, orderBy: { at: "desc" } } as const;
  const unsealed = await db.read.reading.findFirst(newest);
  const block = unsealed ? null : await db.read.sampleBlock.findFirst(newest);
  return unsealed?.at ?? (block && unpackSamples(block.at, block.samples).at(-1)?.at) ?? null;
}
