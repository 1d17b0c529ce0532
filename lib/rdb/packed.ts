import type { Input, Reading } from "./input.ts";

// A packed collection is one string. Its header gives the count, unless that is too high for the field.

export type Packing = "listpack" | "ziplist" | "intset" | "zipmap";

/** The header does not say: `countByWalking` must. */
export const UNCOUNTED = -1;

/** The entries of the string that was just read. */
export function countInHeader(input: Input, packing: Packing): number {
  if (packing === "zipmap") return UNCOUNTED;
  if (packing === "intset") {
    const head = input.head(8);
    const count = head.getUint32(4, true);
    if (8 + head.getUint32(0, true) * count !== input.size)
      throw input.corruptString("an intset's size is not as it says");
    return count;
  }
  const countAt = packing === "listpack" ? 4 : 8;
  const head = input.head(countAt + 2);
  if (head.getUint32(0, true) !== input.size) throw input.corruptString(`a ${packing}'s size is not as it says`);
  const count = head.getUint16(countAt, true);
  return count === 0xffff ? UNCOUNTED : count;
}

const END = 0xff;
const LISTPACK_INTEGER_BYTES = [2, 3, 4, 8];
const ZIPLIST_INTEGER_BYTES: Record<number, number> = { 254: 1, 192: 2, 240: 3, 208: 4, 224: 8 };

function afterListpackEntry(view: DataView, at: number): number {
  const first = view.getUint8(at);
  let size: number;
  if (first < 0x80) size = 1;
  else if (first < 0xc0) size = 1 + (first & 0x3f);
  else if (first < 0xe0) size = 2;
  else if (first < 0xf0) size = 2 + (view.getUint16(at) & 0xfff);
  else if (first === 0xf0) size = 5 + view.getUint32(at + 1, true);
  else size = 1 + (LISTPACK_INTEGER_BYTES[first - 0xf1] ?? Number.POSITIVE_INFINITY);
  // The size follows, seven bits to a byte. At some limits Redis pads it with a zero, and Valkey does not.
  const padding = view.getUint8(at + size) === 0 ? 1 : 0;
  return at + size + padding + Math.ceil((32 - Math.clz32(size)) / 7);
}

function afterZiplistEntry(view: DataView, start: number): number {
  const at = start + (view.getUint8(start) === 0xfe ? 5 : 1);
  const first = view.getUint8(at);
  if (first < 0x40) return at + 1 + first;
  if (first < 0x80) return at + 2 + (view.getUint16(at) & 0x3fff);
  if (first < 0xc0) return at + 5 + view.getUint32(at + 1);
  return at + 1 + (ZIPLIST_INTEGER_BYTES[first] ?? 0);
}

function afterZipmapEntry(view: DataView, start: number, index: number): number {
  const first = view.getUint8(start);
  const [at, size] = first < 0xfe ? [start + 1, first] : [start + 5, view.getUint32(start + 1, true)];
  // A value is followed by spare room, whose size comes before it.
  return at + size + (index % 2 === 1 ? 1 + view.getUint8(at) : 0);
}

const WALKS = {
  listpack: { headerBytes: 6, after: afterListpackEntry },
  ziplist: { headerBytes: 10, after: afterZiplistEntry },
  zipmap: { headerBytes: 1, after: afterZipmapEntry },
};

export function* countByWalking(input: Input, packing: Packing): Reading<number> {
  const view = new DataView((yield* input.content()).buffer);
  const { headerBytes, after } = WALKS[packing as keyof typeof WALKS];
  let count = 0;
  try {
    for (let at = headerBytes; view.getUint8(at) !== END; count++) at = after(view, at, count);
  } catch {
    throw input.corruptString(`an entry of a ${packing} runs past its end`);
  }
  return count;
}
