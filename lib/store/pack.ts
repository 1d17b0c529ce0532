import { zstdCompressSync, zstdDecompressSync } from "node:zlib";

export type Packed = Uint8Array<ArrayBuffer>;

/** Copied, since zlib returns a view of a larger buffer, and all of that would cross between threads. */
export const pack = (value: unknown): Packed => new Uint8Array(zstdCompressSync(JSON.stringify(value)));

export const unpackToJson = (packed: Uint8Array) => zstdDecompressSync(packed).toString();

export const unpack = <T>(packed: Uint8Array): T => JSON.parse(unpackToJson(packed));
