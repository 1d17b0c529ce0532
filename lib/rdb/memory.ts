// What MEMORY USAGE would say of a key just after loading it: 64 bits, jemalloc, default settings.

/** Rounds up to an allocator's size class. */
function allocation(size: number): number {
  if (size <= 8) return 8;
  // Some builds have classes of 24, 40 and 56 bytes and some do not. A dump does not tell, so take the middle.
  if (size <= 64) return (((size + 7) & ~7) + ((size + 15) & ~15)) >> 1;
  if (size > 2 ** 30) return Math.ceil(size / 2 ** 28) * 2 ** 28;
  const step = 1 << (29 - Math.clz32(size - 1));
  return (size + step - 1) & -step;
}

/** A string with its header and terminator. */
const raw = (size: number) => size + (size > 0 && size < 32 ? 2 : size < 256 ? 4 : size < 65_536 ? 6 : 10);
const sds = (size: number) => allocation(raw(size));
const powerOfTwo = (least: number) => 2 ** Math.ceil(Math.log2(Math.max(1, least)));
const dictionary = (count: number) => 8 * powerOfTwo(Math.max(4, count)) + 24 * count;

/** The mean over a skiplist node's heights. */
const skiplistNode = (size: number) =>
  0.75 * allocation(size + 16) + 0.1875 * allocation(size + 32) + 0.0625 * allocation(size + 53);

export type MemoryModel = {
  /** What every key costs, whatever its value. */
  key(nameSize: number, hasTtl: boolean): number;
  /** A whole key whose value is a string, but no integer. */
  stringKey(nameSize: number, hasTtl: boolean, size: number): number;
  isEmbedded(nameSize: number, hasTtl: boolean, size: number): boolean;
  packed(size: number): number;
  list: number;
  table(count: number): number;
  setMember(size: number): number;
  hashEntry(fieldSize: number, valueSize: number): number;
  fieldTtl: number;
  skiplist: number;
  zsetMember(size: number): number;
  stream: Record<"base" | "node" | "laterNode" | "group" | "consumer" | "pending", number>;
};

/** Redis up to 8.0, and Valkey before 8.0. */
const CLASSIC: MemoryModel = {
  key: (nameSize) => 40 + sds(nameSize),
  stringKey: (nameSize, _, size) => 24 + sds(nameSize) + (size <= 44 ? allocation(20 + size) : 16 + sds(size)),
  isEmbedded: (_, __, size) => size <= 44,
  packed: allocation,
  list: 40,
  table: (count) => 56 + dictionary(count),
  setMember: sds,
  hashEntry: (fieldSize, valueSize) => sds(fieldSize) + sds(valueSize),
  fieldTtl: 32,
  skiplist: 688,
  zsetMember: (size) => sds(size) + skiplistNode(24),
  stream: { base: 324, node: 260, laterNode: 500, group: 280, consumer: 280, pending: 1100 },
};

/** It counts a set's entries as they are: none for the last member in a bucket, and 16 bytes for about a third of them. */
const VALKEY_8_0: MemoryModel = { ...CLASSIC, setMember: (size) => sds(size) - 24 + 5 };

/** Later servers keep the name, and a short string too, inside the value's object. */
const objectSize = (nameSize: number, hasTtl: boolean) => 17 + raw(nameSize) + (hasTtl || nameSize >= 128 ? 8 : 0);
const objectKey = (nameSize: number, hasTtl: boolean) => allocation(objectSize(nameSize, hasTtl));

function fieldEntry(fieldSize: number, valueSize: number): number {
  const together = raw(fieldSize) + 4 + valueSize;
  return together <= 128 ? allocation(together) : allocation(12 + fieldSize) + sds(valueSize);
}

const unroundedSds = (size: number) => (size < 32 ? raw(size) : sds(size));

/** Redis from 8.2. */
const EMBEDDED: MemoryModel = {
  key: objectKey,
  stringKey: (nameSize, hasTtl, size) =>
    EMBEDDED.isEmbedded(nameSize, hasTtl, size)
      ? allocation(objectSize(nameSize, hasTtl) + 4 + size)
      : objectKey(nameSize, hasTtl) + unroundedSds(size),
  isEmbedded: (nameSize, _, size) => nameSize + size <= 41,
  packed: (size) => size,
  list: 48,
  table: (count) => 56 + dictionary(count),
  setMember: unroundedSds,
  hashEntry: (fieldSize, valueSize) =>
    fieldSize < 32 && fieldSize + valueSize <= 122 ? fieldSize + valueSize + 6 : fieldEntry(fieldSize, valueSize),
  fieldTtl: 32,
  skiplist: 696,
  zsetMember: (size) => skiplistNode(16 + raw(size)),
  stream: { base: 190, node: 55, laterNode: 55, group: 200, consumer: 120, pending: 200 },
};

/** Valkey from 8.1. */
const VALKEY: MemoryModel = {
  key: objectKey,
  stringKey: (nameSize, hasTtl, size) =>
    VALKEY.isEmbedded(nameSize, hasTtl, size)
      ? allocation(objectSize(nameSize, hasTtl) + Math.max(0, size - 4))
      : objectKey(nameSize, hasTtl) + sds(size),
  isEmbedded: (nameSize, hasTtl, size) => objectSize(nameSize, hasTtl) - 4 + size <= 128,
  packed: allocation,
  list: 40,
  table: (count) => 80 + 70 * powerOfTwo((5 * count) / 32),
  setMember: sds,
  hashEntry: fieldEntry,
  fieldTtl: 24,
  skiplist: 556,
  zsetMember: (size) => skiplistNode(17 + raw(size)),
  stream: { base: 120, node: 55, laterNode: 55, group: 100, consumer: 80, pending: 130 },
};

/** `version` is such as "8.6.3". */
export function memoryModelOf(isValkey: boolean, version: string): MemoryModel {
  const isFrom = (first: string) => version.localeCompare(first, "en", { numeric: true }) >= 0;
  if (isValkey) return isFrom("8.1") ? VALKEY : isFrom("8.0") ? VALKEY_8_0 : CLASSIC;
  return isFrom("8.2") ? EMBEDDED : CLASSIC;
}
