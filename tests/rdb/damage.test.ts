import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { UserError } from "#lib/model/errors.ts";
import { DEFAULT_BIG_LIMITS } from "#lib/model/keys.ts";
import { DumpReader } from "#lib/scan/dump-reader.ts";
import { bytesOf, dumpOf, fixture, parse, string } from "./support.ts";

const SERVERS = ["redis-7.0.15", "redis-8.6.3", "valkey-9.1.2"];

function failureOf(bytes, pieceBytes) {
  try {
    parse(bytes, pieceBytes);
    return null;
  } catch (error) {
    expect(error).toBeInstanceOf(UserError);
    return error.message;
  }
}

test("a dump cut at any byte is called truncated, with the place", () => {
  const whole = fixture("redis-7.0.15-aof-base");
  for (let size = 5; size < whole.length; size++) {
    expect(failureOf(whole.subarray(0, size))).toContain(`truncated: it ends at byte ${size.toLocaleString("en-US")},`);
  }
});

test.each(SERVERS)("any changed byte of %s is noticed", (name) => {
  const whole = fixture(name);
  return fc.assert(
    fc.property(
      fc.noBias(fc.integer({ min: 9, max: whole.length - 1 })),
      fc.integer({ min: 1, max: 255 }),
      (at, flip) => {
        expect(failureOf(Buffer.from(whole.with(at, whole[at] ^ flip)), 8192)).toMatch(/at byte [\d,]+/);
      },
    ),
  );
});

test.each(SERVERS)("without a checksum, damage to %s never crashes, however the file arrives", (name) => {
  const whole = fixture(`${name}-cluster-nocrc`);
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(0x80, 0x81, 0xc3, 0xff));
  const changes = fc.array(fc.tuple(fc.noBias(fc.nat(whole.length - 1)), byte), { minLength: 1, maxLength: 40 });
  return fc.assert(
    fc.property(changes, (edits) => {
      const damaged = Buffer.from(whole);
      for (const [at, value] of edits) damaged[at] = value;
      expect(failureOf(damaged, 7)).toBe(failureOf(damaged));
    }),
    { numRuns: 500 },
  );
});

test("noise as the value of any type never crashes", () => {
  const noise = fc.array(fc.oneof(fc.nat(5), fc.nat(255), fc.constantFrom(16, 0x80, 0x81, 0xc3)), {
    maxLength: 60,
    size: "max",
  });
  return fc.assert(
    fc.property(fc.nat(33), noise, (type, value) => {
      const damaged = bytesOf("REDIS0015", type, string("k"), value, "\0".repeat(1000));
      expect(failureOf(damaged, 3)).toBe(failureOf(damaged));
    }),
    { numRuns: 3000 },
  );
});

const HUGE = [0x81, 0, 0, 0x10, 0, 0, 0, 0, 0];

test.each([
  ["a name", [0, HUGE, "x".repeat(1000)], /claims 16 TB/],
  ["a value", [0, string("k"), HUGE], /truncated/],
  ["a count", [4, string("k"), HUGE], /corrupt|truncated/],
  ["a compressed name", [0, 0xc3, 3, HUGE, 0, 0, 0], /impossible size/],
])("a huge length for %s allocates nothing", (_, record, message) => {
  expect(failureOf(dumpOf("REDIS0011", record))).toMatch(message);
});

test("a newer format is read while its records are known, and then named as the cause", () => {
  expect(parse(dumpOf("REDIS0099", 0, string("k"), string("v"))).facts.isNewerThanKnown).toBe(true);
  expect(failureOf(dumpOf("REDIS0099", 60))).toMatch(/too new: its format is version 99, and at byte 9 .* type 60/);
  expect(failureOf(dumpOf("VALKEY081", 23))).toMatch(/too new/);
  expect(failureOf(dumpOf("REDIS0011", 60))).toBe("The dump is corrupt at byte 9: no record has the type 60.");
});

test.each([
  ["", /empty/],
  ["*2\r\n$6\r\nSELECT\r\n", /append-only file of commands/],
  ["file appendonly.aof.1.base.rdb seq 1 type b\n", /manifest/],
  ["PK\x03\x04", /not with gzip/],
  ["<html>", /not an RDB file/],
])("says what %j is", (text, message) => {
  expect(failureOf(bytesOf(text))).toMatch(message);
});

async function reportOn(bytes) {
  const reader = new DumpReader("dump", DEFAULT_BIG_LIMITS);
  for (let at = 0; at < bytes.length; at += 5000) await reader.write(bytes.subarray(at, at + 5000));
  return reader.end();
}

test("gzip gives the same report, and damage to either layer is named", async () => {
  const whole = fixture("redis-8.6.3");
  const zipped = gzipSync(whole);
  expect(await reportOn(zipped)).toEqual(await reportOn(whole));
  await expect(reportOn(zipped.subarray(0, -3))).rejects.toThrow(/gzip file is truncated at byte/);
  await expect(reportOn(zipped.with(-6, zipped.at(-6) ^ 1))).rejects.toThrow(/gzip file is corrupt/);
  await expect(reportOn(gzipSync(whole.subarray(0, 9000)))).rejects.toThrow(/dump is truncated/);
  await expect(reportOn(gzipSync(whole.with(9, 60)))).rejects.toThrow(/corrupt at byte 9/);
});
