import { readFileSync } from "node:fs";
import { join } from "node:path";
import { toKey } from "#lib/keys/name.ts";
import { crc64 } from "#lib/rdb/crc64.ts";
import { RdbParser } from "#lib/rdb/parser.ts";

export const CORPUS = join(import.meta.dirname, "../corpus/rdb");
export const fixture = (name) => readFileSync(join(CORPUS, `${name}.rdb`));

export function parse(bytes, pieceBytes = bytes.length) {
  const keys = [];
  const parser = new RdbParser((key) => keys.push(toKey(key, Number.POSITIVE_INFINITY)));
  for (let at = 0; at < bytes.length; at += pieceBytes) parser.write(bytes.subarray(at, at + pieceBytes));
  return { facts: parser.end(), keys };
}

/** Numbers are bytes, and strings are Latin-1. */
export const bytesOf = (...parts) =>
  Buffer.concat(
    parts.flat(9).map((part) => (typeof part === "number" ? Buffer.of(part) : Buffer.from(part, "latin1"))),
  );

export function littleEndian(value, width) {
  const bytes = Buffer.alloc(8);
  bytes.writeBigInt64LE(BigInt.asIntN(64, BigInt(value)));
  return bytes.subarray(0, width);
}

export const length = (count) => (count < 64 ? [count] : [0x80, littleEndian(count, 4).reverse()]);
export const string = (...parts) => [length(bytesOf(parts).length), parts];

export function dumpOf(header, ...records) {
  const body = bytesOf(header, records, 0xff);
  return bytesOf(body, littleEndian(crc64(body), 8));
}
