import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { lengthCommandOf } from "#lib/keys/key-types.ts";
import { sumOf } from "#lib/model/math.ts";
import { forEach, saveDump } from "#tests/support/keyspace.ts";
import { SERVER_VERSION, startRedis } from "#tests/support/redis.ts";
import { parse } from "./support.ts";

const EXPIRES_AT = Date.now() + 99_999_000;

const element = fc.oneof(
  fc.integer().map(String),
  fc.bigInt({ min: -(2n ** 64n), max: 2n ** 64n }).map(String),
  fc.uint8Array({ maxLength: 30 }).map((bytes) => Buffer.from(bytes)),
  fc.tuple(fc.string(), fc.nat(900)).map(([text, times]) => text.repeat(times)),
);
const keySpec = fc.record({
  db: fc.nat(2),
  name: element,
  type: fc.constantFrom("string", "hash", "list", "set", "zset", "stream"),
  seeds: fc.array(element, { minLength: 1, maxLength: 4 }),
  extra: fc.constantFrom(0, 0, 100, 600),
  expires: fc.boolean(),
});

function commandsFor({ db, name, type, seeds, extra, expires }) {
  const elements = [...seeds, ...Array.from({ length: extra }, (_, index) => String(index * 7))];
  const writes = {
    string: [["set", name, seeds[0]]],
    hash: [["hset", name, ...elements.flatMap((field) => [field, field])]],
    list: [["rpush", name, ...elements]],
    set: [["sadd", name, ...elements]],
    zset: [["zadd", name, ...elements.flatMap((member, index) => [index / 4, member])]],
    stream: [
      ...elements.slice(0, 150).map((value) => ["xadd", name, "*", "field", value]),
      ["xgroup", "create", name, "group", "0"],
      ["xreadgroup", "group", "group", "reader", "count", 2, "streams", name, ">"],
    ],
  };
  return [["select", db], ["del", name], ...writes[type], ...(expires ? [["pexpireat", name, EXPIRES_AT]] : [])];
}

test.each(["yes", "no"])("what a real server saves with rdbcompression %s is what it holds", async (rdbcompression) => {
  await using redis = await startRedis({ rdbcompression, "enable-debug-command": "yes" });
  const { admin } = redis;
  await admin.pipeline((await fc.sample(keySpec, 300)).flatMap(commandsFor)).exec();
  await admin.debug("RELOAD");
  const { keys } = parse(readFileSync(await saveDump(admin)), 1000);

  let measured = 0;
  for (const key of keys) {
    const name = Buffer.from(key.keyBase64, "base64");
    const questions = [
      ["select", key.db],
      ["type", name],
      [lengthCommandOf(key.type).toLowerCase(), name],
      ["pttl", name],
      ["object", "encoding", name],
      ["memory", "usage", name, "samples", 0],
    ];
    const [, type, length, expiry, encoding, bytes] = (await admin.pipeline(questions).exec()).map(
      ([, value]) => value,
    );
    expect(key).toMatchObject({ type, length, encoding, expiresAtMs: expiry < 0 ? null : EXPIRES_AT });
    if (bytes > 10_000) expect(Math.abs(key.bytes / bytes - 1), key.encoding).toBeLessThan(0.25);
    measured += bytes;
  }
  const counts = (await admin.info("keyspace")).matchAll(/keys=(\d+)/g);
  expect(keys).toHaveLength(sumOf(counts, ([, count]) => Number(count)));
  expect(Math.abs(sumOf(keys, ({ bytes }) => bytes) / measured - 1)).toBeLessThan(0.1);
});

test.runIf(SERVER_VERSION >= 7)("counts a listpack that is too long for its header", async () => {
  await using redis = await startRedis({ "zset-max-listpack-entries": 100_000 });
  // Adding members one by one would walk the listpack each time. A union is packed once, at the end.
  await forEach(redis.admin, 33_000, "r('sadd', 'members', i % 2 == 0 and i * 1000 or hex(i))");
  await redis.admin.pipeline().zunionstore("ranks", 1, "members").del("members").exec();
  const { keys } = parse(readFileSync(await saveDump(redis.admin)), 1000);
  expect(keys).toMatchObject([{ encoding: "listpack", length: 33_000 }]);
});
