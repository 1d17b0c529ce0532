import { formatBytes, formatNumber } from "#lib/model/format.ts";
import type { BigLimits, KeyFacts } from "#lib/model/keys.ts";

export function isBig({ type, length, bytes }: Pick<KeyFacts, "type" | "length" | "bytes">, limits: BigLimits) {
  if (bytes > limits.anyBytes) return true;
  return type === "string" ? (length ?? bytes) > limits.stringBytes : (length ?? 0) > limits.elements;
}

/** The tightest encodings spend this on an element. */
const LEAST_ELEMENT_BYTES = 2;

/** No key with this much memory or less is big. */
export const smallUpTo = ({ stringBytes, elements, anyBytes }: BigLimits) =>
  Math.min(stringBytes, elements * LEAST_ELEMENT_BYTES, anyBytes);

export const describeLimits = ({ stringBytes, elements, anyBytes }: BigLimits) =>
  `a string over ${formatBytes(stringBytes)}, a collection over ${formatNumber(elements)} elements, or any key over ${formatBytes(anyBytes)}`;

export const limitsIn = ({ stringBytes, elements, anyBytes }: BigLimits): BigLimits => ({
  stringBytes,
  elements,
  anyBytes,
});
