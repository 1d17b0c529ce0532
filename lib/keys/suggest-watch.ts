import type { KeyWatch } from "#lib/model/key-watch.ts";
import type { BigLimits, Key } from "#lib/model/keys.ts";
import { lengthCommandOf } from "./key-types.ts";

/** Its threshold is the limit for a big key or, for a key that is near or past that, about twice its size now. */
export function suggestWatch(
  { db, key, type, length, bytes }: Key,
  limits: BigLimits,
): Omit<KeyWatch, "id" | "usesPfcount"> {
  const hasLength = length !== null && lengthCommandOf(type) !== undefined;
  const limit = hasLength ? limits[type === "string" ? "stringBytes" : "elements"] : limits.anyBytes;
  const twice = Number((2 * (hasLength ? length : bytes)).toPrecision(2));
  return { db, key, isPattern: false, measure: hasLength ? "length" : "bytes", threshold: Math.max(limit, twice) };
}
