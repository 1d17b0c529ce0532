import { copyFileSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { describe, test } from "vitest";
import { freePort } from "#lib/demo/throwaway-redis.ts";
import { migrate } from "#lib/store/migrate.ts";
import { poolglass, ROOT, startProduct, temporaryDirectory } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";

const within = (directory, ...args) => poolglass(args, { env: { POOLGLASS_DATA_DIR: directory } });
const refusal = (expect, cause) => ({ status: 2, stderr: expect.stringMatching(cause) });

function emptyDatabaseIn(directory) {
  const file = join(directory, "poolglass.db");
  migrate(file, join(ROOT, "prisma/migrations"));
  return file;
}

describe.concurrent("backup and restore", () => {
  test("a backup of a running dashboard restores its history, and with the key its passwords", async ({ expect }) => {
    await using redis = await startRedis({ requirepass: "its-password" });
    using folder = temporaryDirectory();
    const [file, restored] = ["backup.db", "restored"].map((name) => join(folder.path, name));
    await using first = await startProduct();
    const { id } = await first.api("/api/servers", { body: { url: redis.url.replace("//", "//:its-password@") } });
    const range = `from=${Date.now()}&to=${Date.now() + 120_000}`;
    const samplesOf = async (product) =>
      (await product.api(`/api/servers/${id}/samples?${range}`)).points
        .filter((point) => point.connectedClients !== null)
        .map(({ at, connectedClients }) => ({ at, connectedClients }));
    await expect.poll(async () => (await samplesOf(first)).length).toBeGreaterThan(2);
    const samples = await samplesOf(first);

    expect(await within(first.dataDirectory, "backup", file)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/encryption key is not in it: keep \S+secret\.key/),
    });
    const key = readFileSync(join(first.dataDirectory, "secret.key"), "utf8");
    expect([key, "its-password"].filter((secret) => readFileSync(file).includes(secret))).toEqual([]);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(readdirSync(folder.path)).toEqual(["backup.db"]);
    expect(await within(first.dataDirectory, "restore", file)).toMatchObject(refusal(expect, /already using/));
    await expect.poll(async () => (await samplesOf(first)).at(-1).at).toBeGreaterThan(statSync(file).mtimeMs);
    await first.stop();

    expect((await within(restored, "restore", file)).status).toBe(0);
    writeFileSync(join(restored, "secret.key"), key);
    await using second = await startProduct({ env: { POOLGLASS_DATA_DIR: restored } });
    expect((await samplesOf(second)).slice(0, samples.length)).toEqual(samples);
    await expect.poll(async () => (await second.api(`/api/servers/${id}`)).nodes[0].state.kind).toBe("up");
    // Without incremental vacuum, retention would give no space back.
    const sqlite = new Sqlite(join(restored, "poolglass.db"), { readonly: true });
    expect(sqlite.pragma("auto_vacuum", { simple: true })).toBe(2);
    sqlite.close();
  });

  test("neither overwrites anything, nor takes a file that is not a whole backup", async ({ expect }) => {
    using data = temporaryDirectory();
    using other = temporaryDirectory();
    const [text, empty, cut] = ["text", "empty", "cut"].map((name) => join(data.path, name));
    const database = emptyDatabaseIn(data.path);
    writeFileSync(text, "This is no database.");
    writeFileSync(empty, "");
    copyFileSync(database, cut);
    truncateSync(cut, statSync(cut).size / 2);

    for (const [directory, command, file, cause] of [
      [data.path, "backup", text, /already exists/],
      [data.path, "backup", join(data.path, "missing/file"), /There is no folder/],
      [other.path, "backup", join(other.path, "file"), /There is no database/],
      [data.path, "restore", database, /There is a database already/],
      [other.path, "restore", text, /not a database/],
      [other.path, "restore", empty, /not a Poolglass backup/],
      [other.path, "restore", cut, /malformed|damaged/],
    ]) {
      expect(await within(directory, command, file)).toMatchObject(refusal(expect, cause));
    }
    expect(readFileSync(text, "utf8")).toBe("This is no database.");
    expect(readdirSync(other.path)).not.toContain("poolglass.db");
  });

  test.for(["stopped", "crashed"])(
    "the database of a newer version that %s is refused untouched",
    async (how, { expect }) => {
      using source = temporaryDirectory();
      using data = temporaryDirectory();
      const newer = new Sqlite(emptyDatabaseIn(source.path));
      newer.exec("CREATE TABLE Future (id); PRAGMA user_version = 9999");
      if (how === "stopped") newer.close();
      // The other two hold only locks.
      const contentsOf = ({ path }) =>
        readdirSync(path)
          .filter((name) => !/^lock$|-shm$/.test(name))
          .map((name) => [name, readFileSync(join(path, name), "base64")]);
      const before = contentsOf(source);
      for (const [name, bytes] of before) writeFileSync(join(data.path, name), bytes, "base64");
      newer.close();

      for (const [directory, ...args] of [
        [data.path, "serve", "--port", await freePort()],
        [data.path, "reset-password"],
        [join(source.path, "restored"), "restore", join(data.path, "poolglass.db")],
      ]) {
        expect(await within(directory, ...args)).toMatchObject(refusal(expect, /written by a newer Poolglass/));
      }
      expect(contentsOf(data)).toEqual(before);
    },
  );
});
