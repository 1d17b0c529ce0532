import {
  readArray,
  readHash,
  readLinkedList,
  readQuicklist,
  readSet,
  readTemplateHash,
  readZset,
} from "./collections.ts";
import { type Dump, describe } from "./dump.ts";
import type { Reading } from "./input.ts";
import { readModule, readModuleName } from "./module.ts";
import { countByWalking, countInHeader, type Packing, UNCOUNTED } from "./packed.ts";
import { readStream } from "./stream.ts";

/** Returns nothing if it read the value in one step, as it does most: a generator for each would be slow. */
export type ValueReader = (dump: Dump) => Reading | undefined;

function readString(dump: Dump): undefined {
  const { input, key, memory } = dump;
  const size = input.string();
  if (input.integerWidth() > 0) return void describe(dump, "string", "int", size, 0);
  const hasTtl = key.expiresAtMs !== null;
  const nameSize = key.nameEnd - key.nameStart;
  key.bytes = 0;
  const encoding = memory.isEmbedded(nameSize, hasTtl, size) ? "embstr" : "raw";
  describe(dump, "string", encoding, size, memory.stringKey(nameSize, hasTtl, size));
}

type Extras = { encoding?: string /** Entries that are no element. */; spare?: number; bytes?: number };

/** A collection stored as one string, with `stride` entries to an element. */
function packed(type: string, packing: Packing, stride: number, extras: Extras = {}): ValueReader {
  const { encoding = packing, spare = 0, bytes = 0 } = extras;
  function finish(dump: Dump, entries: number): undefined {
    const length = (entries - spare) / stride;
    if (!Number.isInteger(length) || length < 0) throw dump.input.corruptString(`a ${type} has part of an element`);
    describe(dump, type, encoding, length, bytes + dump.memory.packed(dump.input.size));
  }
  function* walk(dump: Dump): Reading {
    finish(dump, yield* countByWalking(dump.input, packing));
  }
  return (dump) => {
    dump.input.string();
    const entries = countInHeader(dump.input, packing);
    return entries === UNCOUNTED ? walk(dump) : finish(dump, entries);
  };
}

const afterEarliestExpiry =
  (read: ValueReader): ValueReader =>
  (dump) => {
    dump.input.time();
    return read(dump);
  };

function refuseEarlyModule({ input }: Dump): never {
  throw input.corrupt(`only the module ${readModuleName(input)} can read this value, from a Redis 4.0 pre-release`);
}

/** By type byte. */
const COMMON: Record<number, ValueReader> = {
  0: readString,
  1: readLinkedList,
  2: readSet,
  3: (dump) => readZset(dump, "text"),
  4: (dump) => readHash(dump, "none"),
  5: (dump) => readZset(dump, "binary"),
  6: refuseEarlyModule,
  7: readModule,
  9: packed("hash", "zipmap", 2),
  10: packed("list", "ziplist", 1),
  11: packed("set", "intset", 1),
  12: packed("zset", "ziplist", 2),
  13: packed("hash", "ziplist", 2),
  14: (dump) => readQuicklist(dump, "ziplist"),
  15: (dump) => readStream(dump, 1),
  16: packed("hash", "listpack", 2),
  17: packed("zset", "listpack", 2),
  18: (dump) => readQuicklist(dump, "listpack"),
  19: (dump) => readStream(dump, 2),
  20: packed("set", "listpack", 1),
  21: (dump) => readStream(dump, 3),
};

const hashWithExpiries: ValueReader = (dump) => readHash(dump, "before");
const packedHashWithExpiries = packed("hash", "listpack", 3, { encoding: "listpackex", bytes: 24 });

export const REDIS_VALUES: Record<number, ValueReader> = {
  ...COMMON,
  22: hashWithExpiries,
  23: packedHashWithExpiries,
  24: afterEarliestExpiry(hashWithExpiries),
  25: afterEarliestExpiry(packedHashWithExpiries),
  26: (dump) => readStream(dump, 4),
  27: (dump) => readStream(dump, 5),
  28: readArray,
  30: packed("hash", "listpack", 1, { encoding: "template-listpack", spare: 1 }),
  32: readTemplateHash,
};

export const VALKEY_VALUES: Record<number, ValueReader> = { ...COMMON, 22: (dump) => readHash(dump, "after") };
