import { randomBytes } from "node:crypto";
import { statSync } from "node:fs";
import Sqlite from "better-sqlite3";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { freezeIncident } from "#lib/incidents/freeze.ts";
import { METRIC_PRECISION } from "#lib/model/sample.ts";
import { DEFAULT_SETTINGS } from "#lib/model/settings.ts";
import { DAY, HOUR, MINUTE, SECOND } from "#lib/model/time.ts";
import { momentsIn } from "#lib/store/client-lists.ts";
import { Prisma } from "#lib/store/generated/client.ts";
import { record } from "#lib/store/history.ts";
import { findIncident } from "#lib/store/incidents.ts";
import { migrate } from "#lib/store/migrate.ts";
import { readSamples, sealReadings } from "#lib/store/readings.ts";
import { applyRetention } from "#lib/store/retention.ts";
import { packSamples, unpackSamples } from "#lib/store/sample-block.ts";
import { readSeries } from "#lib/store/series.ts";
import { deleteServer } from "#lib/store/servers.ts";
import { sampleAt } from "#tests/support/fixtures.ts";
import { MIGRATIONS, openTestStore } from "#tests/support/store.ts";

const START = Date.UTC(2027, 0, 1);
const EVERYTHING = { from: 0, to: 2 * START };
const FINE = { maxPoints: 2000, sampleSeconds: 1 };

/** Ten minutes at 5 a second, with a three-second spike at 100 s and no samples from 200 s to 400 s. */
async function recordTenMinutes({ db, nodeId }) {
  const seconds = Array.from({ length: 600 }, (_, second) => second).filter((second) => second < 200 || second >= 400);
  const sampleOf = (second) =>
    sampleAt(START + second * SECOND, { newConnectionsPerSecond: second >= 100 && second < 103 ? 900 : 5 });
  await record(
    db,
    seconds.map((second) => ({ nodeId, kind: "sample", value: sampleOf(second) })),
  );
  await sealReadings(db, START + 9 * MINUTE);
}

function recordLists({ db, nodeId }, times, bytes = 10) {
  const listAt = (at, count) => ({ at, count, groups: new Uint8Array(), columns: new Uint8Array(randomBytes(bytes)) });
  return record(
    db,
    times.map((at, index) => ({ nodeId, kind: "clientList", value: listAt(at, index % 7) })),
  );
}

test("a block keeps values to their precision, and keeps unknown and small values apart from zero", async () => {
  const value = fc.option(fc.double({ min: 0, max: 1e9, noNaN: true }));
  await fc.assert(
    fc.property(fc.array(value, { maxLength: 60 }), (values) => {
      const samples = values.map((cpuShare, second) => sampleAt(START + second * SECOND, { cpuShare }));
      for (const [second, { at, cpuShare }] of unpackSamples(START, packSamples(START, samples)).entries()) {
        const given = values[second];
        expect([at, cpuShare === null, cpuShare > 0]).toEqual([samples[second].at, given === null, given > 0]);
        expect(Math.abs(cpuShare - given)).toBeLessThanOrEqual(1 / METRIC_PRECISION.cpuShare);
      }
    }),
  );
});

test("a short range has a point a second, sealed or not, and null in gaps", async () => {
  await using store = await openTestStore();
  await recordTenMinutes(store);
  const series = await readSeries(store.db, store.nodeId, { from: START, to: START + 30 * MINUTE }, FINE);
  expect(series.stepMs).toBe(SECOND);
  expect([0, 101, 300, 599, 600].map((second) => series.max.newConnectionsPerSecond[second])).toEqual([
    5,
    900,
    null,
    5,
    null,
  ]);
});

test("a three-second spike shows on a 30-day chart after its samples are gone", async () => {
  await using store = await openTestStore();
  await recordTenMinutes(store);
  const now = START + 20 * DAY;
  await sealReadings(store.db, now);
  await applyRetention(store.db, DEFAULT_SETTINGS, now);
  expect(await readSamples(store.db, store.nodeId, EVERYTHING)).toEqual([]);

  for (const to of [START + 30 * DAY, START + 10 * MINUTE]) {
    const { max, min } = await readSeries(store.db, store.nodeId, { from: START, to }, FINE);
    expect(max.newConnectionsPerSecond.length).toBeLessThanOrEqual(2000);
    expect([Math.max(...max.newConnectionsPerSecond), min.newConnectionsPerSecond[0]]).toEqual([900, 5]);
  }

  await applyRetention(store.db, DEFAULT_SETTINGS, START + 91 * DAY);
  expect(await store.db.read.rollup.count()).toBe(0);
});

test("client lists are thinned to the largest of each hour after a day", async () => {
  await using store = await openTestStore();
  await recordLists(
    store,
    Array.from({ length: 180 }, (_, minute) => START + minute * MINUTE),
  );
  await applyRetention(store.db, DEFAULT_SETTINGS, START + DAY + 2 * HOUR);
  const moments = await momentsIn(store.db, store.nodeId, EVERYTHING);
  expect(moments).toHaveLength(2 + 60);
  expect(moments.slice(0, 2).map(({ count }) => count)).toEqual([6, 6]);
});

test("the cap prunes the oldest client lists before any sample, and the file shrinks", async () => {
  await using store = await openTestStore();
  await recordTenMinutes(store);
  const times = Array.from({ length: 100 }, (_, minute) => START + minute * MINUTE);
  await recordLists(store, times, 100_000);
  await applyRetention(store.db, DEFAULT_SETTINGS, START + 3 * HOUR);
  expect(statSync(store.file).size).toBeGreaterThan(9_000_000);

  await applyRetention(store.db, { ...DEFAULT_SETTINGS, maxDatabaseGb: 4 / 1024 }, START + 3 * HOUR);
  expect(statSync(store.file).size + statSync(`${store.file}-wal`).size).toBeLessThan(4 * 1024 ** 2);
  expect((await momentsIn(store.db, store.nodeId, EVERYTHING)).at(-1).at).toBe(times.at(-1));
  expect(await readSamples(store.db, store.nodeId, EVERYTHING)).toHaveLength(400);
});

test("an incident outlives its server and retention", async () => {
  await using store = await openTestStore();
  const { db, nodeId } = store;
  await recordTenMinutes(store);
  await recordLists(store, [START + MINUTE]);
  const id = await freezeIncident(db, { nodeId, title: "t", serverName: "s", from: START, to: START + 5 * MINUTE });
  await deleteServer(db, store.serverId);
  await applyRetention(db, { ...DEFAULT_SETTINGS, maxDatabaseGb: 0 }, START + 400 * DAY);
  expect(await readSamples(db, nodeId, EVERYTHING)).toEqual([]);
  const { history, moments } = await findIncident(db, id);
  expect([history.series.max.newConnectionsPerSecond[101], moments.length]).toEqual([900, 1]);
});

test("a write made while another rolls back is kept", async () => {
  await using store = await openTestStore();
  const failing = store.db.write(async ({ setting }) => {
    await setting.create({ data: { name: "lost", value: "1" } });
    throw new Error("rolled back");
  });
  const other = store.db.forAuth.setting.create({ data: { name: "kept", value: "1" } }).then();
  await Promise.allSettled([failing, other]);
  expect(await store.db.read.setting.findMany()).toEqual([{ name: "kept", value: "1" }]);
});

test("the migrations make exactly the schema's tables and columns", async () => {
  await using store = await openTestStore();
  const sqlite = new Sqlite(store.file);
  const tables = sqlite
    .prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    .pluck()
    .all();
  expect(tables.toSorted()).toEqual(Object.keys(Prisma.ModelName).sort());
  for (const table of tables) {
    const columns = sqlite.pragma(`table_info("${table}")`).map(({ name }) => name);
    expect(columns.sort()).toEqual(Object.keys(Prisma[`${table}ScalarFieldEnum`]).sort());
  }

  sqlite.pragma("user_version = 999");
  sqlite.close();
  expect(() => migrate(store.file, MIGRATIONS)).toThrow(/written by a newer Poolglass/);
});
