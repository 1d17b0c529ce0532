import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { freePort } from "#lib/demo/throwaway-redis.ts";
import { fillKeys, forEach, saveDump } from "#tests/support/keyspace.ts";
import { BIN, launch, poolglass, ROOT, temporaryDirectory } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";

const redis = await startRedis();
afterAll(() => redis.stop());
await fillKeys(redis.port, 3000);
await redis.admin.set(Buffer.from("evil\x1b[2J\xff", "latin1"), "x".repeat(20_000));
const dump = await saveDump(redis.admin);

const json = async (args, options) => JSON.parse((await poolglass(["keys", "--json", ...args], options)).stdout);
const counts = (rows) => Object.fromEntries(rows.map((row) => [row.pattern ?? row.type, row.keys]));

test("a server, its dump and its gzipped dump on standard input give the same report", async () => {
  const live = await json([redis.url, "--full-speed", "--exact"]);
  expect(live).toMatchObject({ keys: 3007, big: { keys: 7 } });
  expect(live.findings).toContainEqual(
    expect.objectContaining({ rule: "big-key", severity: "warning", key: "big:hash" }),
  );
  for (const file of [await json([dump]), await json(["-"], { input: gzipSync(readFileSync(dump)) })]) {
    expect([counts(file.types), counts(file.patterns)]).toEqual([counts(live.types), counts(live.patterns)]);
    expect(Math.abs(file.bytes / live.bytes - 1)).toBeLessThan(0.1);
  }
});

test("--each prints every key, the same from either source", async () => {
  const each = async (...args) =>
    (await poolglass(["keys", "--each", ...args])).stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line))
      .map(({ db, key, keyBase64, type, encoding, length, expiresAtMs }) =>
        JSON.stringify([db, key, keyBase64, type, encoding, length, expiresAtMs === null]),
      )
      .sort();
  const fromFile = await each(dump);
  expect(fromFile).toHaveLength(3007);
  expect(await each(redis.url, "--full-speed")).toEqual(fromFile);
});

test("the text names big keys harmlessly, and limits decide --fail-on", async () => {
  const { status, stdout, stderr } = await poolglass(["keys", dump, "--fail-on", "warning"]);
  expect([status, stderr]).toEqual([1, ""]);
  expect(stdout).toContain("evil\\x1b[2J\\xff");
  expect(stdout).not.toContain("\x1b");
  const loose = ["--big-string", "1gb", "--big-key", "1 GB", "--big-collection", "100000"];
  expect(await poolglass(["keys", dump, "--fail-on", "warning", ...loose])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("No big key."),
  });
  expect((await poolglass(["keys", dump, "--csv", "patterns"])).stdout).toMatch(/^pattern,keys,bytes.*\nbig:zset,1,/);
});

test("a terminal gets a progress bar", async () => {
  const command = `'${process.execPath}' '${BIN}' keys ${redis.url} --exact`;
  expect((await launch(["script", "-qec", command, "/dev/null"]).ended).stdout).toMatch(
    /[█░]{24} [\d.]+% {2}[\d,]+ keys/,
  );
});

test.each([
  ["a missing file", () => ["missing/dump.rdb"], /no such file/],
  ["a directory", () => [ROOT], /a directory/],
  ["another kind of file", () => [join(ROOT, "package.json")], /not an RDB file/],
  ["half a dump", () => ["-"], /truncated: it ends at byte 100,000/],
  ["a server that is not there", async () => [`redis://127.0.0.1:${await freePort()}`], /refused the connection/],
  ["a bad size", () => [dump, "--big-key", "lots"], /such as 10240/],
])("%s exits with 2, one line and no report", async (_, args, message) => {
  const { status, stdout, stderr } = await poolglass(["keys", "--json", ...(await args())], {
    input: readFileSync(dump).subarray(0, 100_000),
  });
  expect([status, stdout, stderr.trimEnd().split("\n")]).toEqual([2, "", [expect.stringMatching(message)]]);
});

test("a scan works over TLS, with a password", async () => {
  using directory = temporaryDirectory();
  const [key, cert] = ["key", "cert"].map((name) => join(directory.path, name));
  const request = "req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1".split(" ");
  await launch(["openssl", ...request, "-keyout", key, "-out", cert]).ended;
  const port = await freePort();
  await using secure = await startRedis({
    requirepass: "secret",
    "tls-port": port,
    "tls-cert-file": cert,
    "tls-key-file": key,
    "tls-auth-clients": "no",
  });
  await forEach(secure.admin, 5000, "r('set', i, i)");
  const report = await json([`rediss://:secret@127.0.0.1:${port}`, "--full-speed"], {
    env: { NODE_EXTRA_CA_CERTS: cert },
  });
  expect(report.keys).toBe(5000);
});
