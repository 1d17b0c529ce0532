import { formatBytes, formatDuration, formatNumber } from "#lib/model/format.ts";
import type { KeyFacts } from "#lib/model/keys.ts";
import { escapeControls } from "#lib/model/printable.ts";
import { SECOND } from "#lib/model/time.ts";

type KeyType = { /** Takes constant time. */ lengthCommand: string; units: [one: string, many: string] };

const KEY_TYPES = new Map<string, KeyType>([
  ["string", { lengthCommand: "STRLEN", units: ["byte", "bytes"] }],
  ["hash", { lengthCommand: "HLEN", units: ["field", "fields"] }],
  ["list", { lengthCommand: "LLEN", units: ["item", "items"] }],
  ["set", { lengthCommand: "SCARD", units: ["member", "members"] }],
  ["zset", { lengthCommand: "ZCARD", units: ["member", "members"] }],
  ["stream", { lengthCommand: "XLEN", units: ["entry", "entries"] }],
]);

/** A type as a server sent it. A known one comes back as a literal, which compares several times as fast. */
export const typeNamed = (name: string) => KEY_TYPES.keys().find((type) => type === name) ?? escapeControls(name);

/** A module's type has none. */
export const lengthCommandOf = (type: string) => KEY_TYPES.get(type)?.lengthCommand;

/** "2.1 MB" for a string, "5,000 fields" for a hash. */
export function formatLength({ type, length }: Pick<KeyFacts, "type" | "length">): string {
  if (length === null) return "not read";
  if (type === "string") return formatBytes(length);
  return `${formatNumber(length)} ${KEY_TYPES.get(type)?.units[length === 1 ? 0 : 1] ?? "elements"}`;
}

/** As of `at`. */
export function formatTtl({ expiresAtMs }: Pick<KeyFacts, "expiresAtMs">, at: number): string {
  if (expiresAtMs === null) return "none";
  return expiresAtMs > at ? formatDuration((expiresAtMs - at) / SECOND) : "expired";
}

export const formatEstimate = (isEstimate: boolean, text: string) => (isEstimate ? `~${text}` : text);
