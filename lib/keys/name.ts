import type { Key, SeenKey } from "#lib/model/keys.ts";
import { printableKey } from "#lib/model/printable.ts";

/** A report holds thousands of names, and Redis allows each 512 MB. */
export const LONGEST_KEPT_NAME = 4096;

export function toKey(seen: SeenKey, longest = LONGEST_KEPT_NAME): Key {
  const { db, type, encoding, length, bytes, expiresAtMs, nameStart, nameEnd } = seen;
  const name = seen.name.subarray(nameStart, Math.min(nameEnd, nameStart + longest));
  const key = { db, key: printableKey(name), keyBase64: name.toBase64(), type, encoding, length, bytes, expiresAtMs };
  return nameEnd - nameStart > longest ? { ...key, key: `${key.key}…`, isCut: true } : key;
}

/** Names that were cut may start alike, so their sizes tell them apart. */
export const identityOf = ({ db, keyBase64, isCut, bytes }: Key) => `${db} ${keyBase64}${isCut ? ` ${bytes}` : ""}`;

/** The bytes of a name as `printableKey` prints it, which is also how people type one. */
export function parseKeyName(printable: string): Uint8Array {
  const encoder = new TextEncoder();
  const parts = printable.split(/(\\x[\da-fA-F]{2}|\\["\\])/);
  return Uint8Array.from(
    parts.flatMap((part, index) => {
      if (index % 2 === 0) return [...encoder.encode(part)];
      return part[1] === "x" ? Number.parseInt(part.slice(2), 16) : part.charCodeAt(1);
    }),
  );
}

/** One argument for the redis-cli prompt. It does nothing in a shell either, should it be pasted there. */
export function quoteKey(name: Uint8Array): string {
  const characters = Array.from(name, (byte) => {
    const character = String.fromCharCode(byte);
    return /[ -~]/.test(character) && !/["\\$`!]/.test(character) ? character : `\\x${Uint8Array.of(byte).toHex()}`;
  });
  return `"${characters.join("")}"`;
}

/** For a sentence or a line of a table. */
export const shortName = (key: string) => (key.length > 100 ? `${key.slice(0, 99).toWellFormed()}…` : key);
