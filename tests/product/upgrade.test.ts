import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { migrate } from "#lib/store/migrate.ts";
import { PASSWORD, ROOT, startProduct, temporaryDirectory } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";

// Each directory was written by that version, through tests/support/write-data-directory.ts, and is never edited.
const RELEASES = join(ROOT, "tests/data");

function withDatabase(file, work) {
  const sqlite = new Sqlite(file);
  try {
    return work(sqlite);
  } finally {
    sqlite.close();
  }
}

function rowCounts(sqlite) {
  const tables = sqlite.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  return Object.fromEntries(
    tables.map((name) => [name, sqlite.prepare(`SELECT count(*) FROM "${name}"`).pluck().get()]),
  );
}

test.for(readdirSync(RELEASES))("the data directory of %s opens whole", async (version) => {
  using data = temporaryDirectory();
  cpSync(join(RELEASES, version), data.path, { recursive: true });
  const file = join(data.path, "poolglass.db");
  const { serverId, answers, ...known } = JSON.parse(readFileSync(join(data.path, "expected.json"), "utf8"));

  // The port that it was written on may be anybody's now.
  await using redis = await startRedis({ requirepass: known.redisPassword });
  const before = withDatabase(file, (sqlite) => {
    const address = `address = '127.0.0.1:${redis.port}'`;
    sqlite.exec(`UPDATE Server SET port = ${redis.port}, ${address}; UPDATE Node SET ${address}`);
    return rowCounts(sqlite);
  });
  migrate(file, join(ROOT, "prisma/migrations"));
  expect(withDatabase(file, rowCounts)).toMatchObject(before);
  expect(withDatabase(file, (sqlite) => sqlite.pragma("foreign_key_check"))).toEqual([]);

  await using product = await startProduct({ env: { POOLGLASS_DATA_DIR: data.path, POOLGLASS_ADMIN_PASSWORD: "" } });
  for (const [path, answer] of Object.entries(answers)) expect(await product.api(path), path).toMatchObject(answer);

  const server = `/api/servers/${serverId}`;
  await expect.poll(async () => (await product.api(server)).nodes[0].state.kind).toBe("up");
  expect((await product.api(`${server}/keys/watches`)).watches).toMatchObject([{ key: "followers:all" }]);
  expect(await (await product.request(known.sharePath, { headers: {} })).text()).toContain("Checkout churns");
  await product.api(server, { headers: { authorization: `Bearer ${known.viewerToken}` } });
  for (const username of ["admin", "reader"]) {
    await product.api("/api/sign-in", { headers: {}, body: { username, password: PASSWORD } });
  }
});
