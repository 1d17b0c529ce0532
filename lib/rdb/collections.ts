import { type Dump, describe } from "./dump.ts";
import type { Input, Reading } from "./input.ts";
import { countByWalking, countInHeader, type Packing, UNCOUNTED } from "./packed.ts";

// A server packs a small collection as it loads it, however the dump stores it. These are its default limits.
const MOST_PACKED = { hash: 512, zset: 128, set: 128, intset: 512, elementBytes: 64 };
const LISTPACK_OVERHEAD = 7;
const LIST_NODE_BYTES = 40;
const FIRST_WITH_LISTPACKS = 10;
const FIRST_WITH_PACKED_SETS = 11;

/** What the string just read would take in a listpack: infinite if it keeps its collection from being one. */
function packedSize(input: Input): number {
  if (input.size > MOST_PACKED.elementBytes) return Number.POSITIVE_INFINITY;
  return Math.min(input.size, input.integerWidth() || input.size) + 2;
}

const startPacking = (count: number, most: number) => (count <= most ? LISTPACK_OVERHEAD : Number.POSITIVE_INFINITY);

function describeEither(dump: Dump, type: string, count: number, packed: number, loose: number): void {
  const { memory, version } = dump;
  if (Number.isFinite(packed)) {
    describe(dump, type, version < FIRST_WITH_LISTPACKS ? "ziplist" : "listpack", count, memory.packed(packed));
  } else describe(dump, type, type === "zset" ? "skiplist" : "hashtable", count, memory.table(count) + loose);
}

export function* readLinkedList(dump: Dump): Reading {
  const { input, memory } = dump;
  const count = input.length();
  let bytes = memory.list;
  for (let left = count; left > 0; left--) {
    if (input.isLow) yield;
    bytes += LIST_NODE_BYTES + memory.setMember(input.string());
  }
  describe(dump, "list", "linkedlist", count, bytes);
}

const PLAIN_NODE = 1;
const PACKED_NODE = 2;

export function* readQuicklist(dump: Dump, packing: Packing): Reading {
  const { input, memory } = dump;
  const nodes = input.length();
  let [count, bytes, container] = [0, 0, PACKED_NODE];
  for (let left = nodes; left > 0; left--) {
    if (input.isLow) yield;
    if (packing === "listpack") container = input.length();
    if (container !== PLAIN_NODE && container !== PACKED_NODE) throw input.corrupt("a list node is of no known kind");
    bytes += memory.packed(input.string());
    const entries = container === PLAIN_NODE ? 1 : countInHeader(input, packing);
    count += entries === UNCOUNTED ? yield* countByWalking(input, packing) : entries;
  }
  if (nodes === 1 && container === PACKED_NODE && dump.version >= FIRST_WITH_PACKED_SETS) {
    describe(dump, "list", "listpack", count, bytes);
  } else describe(dump, "list", "quicklist", count, memory.list + nodes * LIST_NODE_BYTES + bytes);
}

export function* readSet(dump: Dump): Reading {
  const { input, memory } = dump;
  const count = input.length();
  let packed = startPacking(count, dump.version < FIRST_WITH_PACKED_SETS ? 0 : MOST_PACKED.set);
  let integerWidth = count <= MOST_PACKED.intset ? 2 : 0;
  let loose = 0;
  for (let left = count; left > 0; left--) {
    if (input.isLow) yield;
    loose += memory.setMember(input.string());
    if (Number.isFinite(packed)) packed += packedSize(input);
    integerWidth &&= input.integerWidth() && Math.max(integerWidth, input.integerWidth());
  }
  if (integerWidth > 0) describe(dump, "set", "intset", count, memory.packed(8 + integerWidth * count));
  else describeEither(dump, "set", count, packed, loose);
}

/** A text score's length byte stands for NaN or an infinity from here on. */
const FIRST_SPECIAL_SCORE = 253;
const USUAL_PACKED_SCORE = 6;

export function* readZset(dump: Dump, scores: "text" | "binary"): Reading {
  const { input, memory } = dump;
  const count = input.length();
  let packed = startPacking(count, MOST_PACKED.zset);
  let loose = memory.skiplist;
  for (let left = count; left > 0; left--) {
    if (input.isLow) yield;
    loose += memory.zsetMember(input.string());
    if (Number.isFinite(packed)) packed += packedSize(input) + USUAL_PACKED_SCORE;
    if (input.isLow) yield;
    const scoreBytes = scores === "binary" ? 8 : input.byte();
    if (scoreBytes < FIRST_SPECIAL_SCORE) input.at += scoreBytes;
  }
  describeEither(dump, "zset", count, packed, Math.round(loose));
}

/** Redis puts a field's expiry before it, and Valkey after its value. */
export function* readHash(dump: Dump, expiries: "none" | "before" | "after"): Reading {
  const { input, memory } = dump;
  const count = input.length();
  let packed = startPacking(count, expiries === "none" ? MOST_PACKED.hash : 0);
  let loose = 0;
  for (let left = count; left > 0; left--) {
    if (input.isLow) yield;
    if (expiries === "before" && input.length() !== 0) loose += memory.fieldTtl;
    const fieldSize = input.string();
    if (Number.isFinite(packed)) packed += packedSize(input);
    if (input.isLow) yield;
    loose += memory.hashEntry(fieldSize, input.string());
    if (Number.isFinite(packed)) packed += packedSize(input);
    if (expiries !== "after") continue;
    if (input.isLow) yield;
    if (input.time() !== -1) loose += memory.fieldTtl;
  }
  describeEither(dump, "hash", count, packed, loose);
}

/** A hash that shares its field names with others, and stores only its values. */
export function* readTemplateHash(dump: Dump): Reading {
  const { input, memory } = dump;
  const count = dump.templates.get(input.length());
  if (count === undefined) throw input.corrupt("a hash names a template that was not defined");
  let bytes = 0;
  for (let left = count; left > 0; left--) {
    if (input.isLow) yield;
    bytes += 8 + memory.setMember(input.string());
  }
  describe(dump, "hash", "template-array", count, bytes);
}

export function* readArray(dump: Dump): Reading {
  const { input, memory } = dump;
  const count = input.length();
  if (input.length() === 1) input.length();
  let bytes = 8 * count;
  for (let left = count; left > 0; left--) {
    if (input.isLow) yield;
    input.length();
    const tag = input.length();
    if (tag > 3) throw input.corrupt("an array's element is of no known kind");
    if (tag === 1 || tag === 2) input.at += 8;
    else bytes += memory.setMember(input.string());
  }
  describe(dump, "array", "sliced-array", count, bytes);
}
