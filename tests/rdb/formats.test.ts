import { expect, test } from "vitest";
import { crc64 } from "#lib/rdb/crc64.ts";
import { bytesOf, dumpOf, length, littleEndian, parse, string } from "./support.ts";

// Formats that no server here writes, put together byte by byte.

const [a, b, c] = ["a", "b", "c"].map((text) => string(text));
const TIME = littleEndian(4_102_444_800_000, 8);
const ID = "\0".repeat(16);

function ziplist(entries, count = entries.length) {
  const body = bytesOf(entries.map((entry) => [0, entry]));
  return string(littleEndian(body.length + 11, 4), littleEndian(0, 4), littleEndian(count, 2), body, 0xff);
}

function listpack(entries, count = entries.length) {
  const body = bytesOf(entries);
  return string(littleEndian(body.length + 7, 4), littleEndian(count, 2), body, 0xff);
}

const SEVEN = [7, 1];
const LONG_ENTRY = [0xf0, littleEndian(16_378, 4), "x".repeat(16_378)];
const MODULE_ID = [0x81, Buffer.from("ReJSON-RLAA=".replace("-", "+"), "base64")];
const MODULE_DATA = [1, 5, 2, 6, 3, "1234", 4, "12345678", 5, a, 0];
const STREAM_V5 = [
  0,
  3,
  [9, 9],
  [1, 1, 0, 0, 3],
  [1, a, 1, 1, 1, [1, ID, TIME, 1], [1, b, TIME, TIME, 1, ID], [1, ID]],
  [0, 0, 1, a, 1, b, 1, 1, 0, 0],
];

test.each([
  ["a linked list", "REDIS0006", 1, [3, a, b, c], "list", 3],
  ["a zset with text scores", "REDIS0006", 3, [3, a, 3, "1.5", b, 254, c, 255], "zset", 3],
  [
    "a zipmap",
    "REDIS0003",
    9,
    string(2, 1, "a", 1, 2, "xpp", 1, "b", 254, littleEndian(300, 4), 0, "y".repeat(300), 0xff),
    "hash",
    2,
  ],
  ["a ziplist", "REDIS0006", 10, ziplist([[1, "a"], 0xf3]), "list", 2],
  [
    "a ziplist without a count",
    "REDIS0006",
    13,
    ziplist([[1, "a"], 0xf3, [0xfe, 0xff], [0x40, 2, "ab"], [0xe0, TIME], [0xf0, "\xff\xff\xff"]], 0xffff),
    "hash",
    3,
  ],
  ["a quicklist of ziplists", "REDIS0008", 14, [2, ziplist([0xf1, 0xf2]), ziplist([0xf3])], "list", 3],
  ["Redis's padded back-length", "REDIS0011", 20, listpack([[LONG_ENTRY, 0, 0xff, 0xff], SEVEN], 0xffff), "set", 2],
  ["Valkey's unpadded back-length", "VALKEY080", 20, listpack([[LONG_ENTRY, 0x7f, 0xff], SEVEN], 0xffff), "set", 2],
  ["a module's value", "REDIS0009", 7, [MODULE_ID, MODULE_DATA], "ReJSON-RL", null],
  ["early field TTLs", "REDIS0012", 22, [2, 0, a, b, length(99_999), c, a], "hash", 2],
  ["early packed field TTLs", "REDIS0012", 23, listpack([SEVEN, SEVEN, SEVEN]), "hash", 1],
  ["a stream of the fifth format", "REDIS0014", 27, STREAM_V5, "stream", 3],
  ["an array", "REDIS0014", 28, [2, 1, 9, [0, 0, a], [5, 1, TIME]], "array", 2],
  ["a packed template hash", "REDIS0015", 30, listpack([SEVEN, SEVEN, SEVEN]), "hash", 2],
])("reads %s, and the key after it", (_, header, code, value, type, size) => {
  for (const piece of [1, 1e6]) {
    expect(parse(dumpOf(header, code, a, value, 0, b, c), piece).keys).toMatchObject([
      { key: "a", type, length: size },
      { key: "b", type: "string", length: 1 },
    ]);
  }
});

test.each([
  ["a module's own data", "REDIS0009", [247, MODULE_ID, MODULE_DATA]],
  ["an early function", "REDIS0010", [246, a, b, 1, c, a]],
  ["a key's metadata", "REDIS0013", [243, 1, "1234", MODULE_DATA]],
  ["a slot import", "VALKEY080", [243, a, 2, 1, 2, 3, 4]],
  ["Redis Enterprise's records", "REDIS0011", [107, 5, 121, 6]],
])("passes over %s", (_, header, record) => {
  expect(parse(dumpOf(header, record, 0, b, c)).keys).toMatchObject([{ key: "b", length: 1 }]);
});

test("takes a template hash's length from its template", () => {
  expect(parse(dumpOf("REDIS0015", 242, 4, 2, a, b, 32, c, 4, a, b)).keys).toMatchObject([{ key: "c", length: 2 }]);
});

test("gives an expiry in seconds to one key only, in a first-version dump with no checksum", () => {
  const { keys, facts } = parse(
    bytesOf("REDIS0001", 254, 3, 253, littleEndian(2_000_000_000, 4), 0, a, b, 0, [0xc0, 0x85], c, 0xff),
  );
  expect(keys).toMatchObject([
    { db: 3, key: "a", expiresAtMs: 2e12 },
    { db: 3, key: "-123", expiresAtMs: null },
  ]);
  expect(facts.hasChecksum).toBe(false);
});

test("stops at the end of an append-only file's preamble", () => {
  const preamble = dumpOf("REDIS0009", 250, string("aof-preamble"), 0xc0, 1, 0, a, b);
  const { keys, facts } = parse(bytesOf(preamble, "*1\r\n$4\r\nPING\r\n".repeat(500)), 100);
  expect([keys.length, facts.isAofBase]).toEqual([1, true]);
});

test("computes Redis's CRC-64, whole or in two parts", () => {
  const bytes = Buffer.from("123456789".repeat(9));
  expect(crc64(bytes.subarray(0, 9))).toBe(0xe9c6d914c4b8d9can);
  expect(crc64(bytes)).toBe(bytes.reduce((crc, byte) => crc64(Uint8Array.of(byte), crc), 0n));
});
