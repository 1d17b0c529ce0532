import { DAY, HOUR, MINUTE, SECOND } from "#lib/model/time.ts";
import { Unresolved, type Value } from "./entry.ts";

const UNITS: [RegExp, number][] = [
  [/^(ns|nanos|nanoseconds?)$/i, 1e-6],
  [/^(us|micros|microseconds?)$/i, 1e-3],
  [/^(ms|millis|milliseconds?)$/i, 1],
  [/^(s|seconds?)$/i, SECOND],
  [/^(m|min|minutes?)$/i, MINUTE],
  [/^(h|hours?)$/i, HOUR],
  [/^(d|days?)$/i, DAY],
];

/** Milliseconds in a unit, as any of these languages spells it. */
export const unitMs = (word: string) => UNITS.find(([spelling]) => spelling.test(word))?.[1];

const MAX_LITERAL_LENGTH = 200;

/** ISO 8601, as Spring and Duration.parse take it. */
function readIsoDuration(text: string): Value | undefined {
  const match = /^(-?)PT(?=.)(?:(-?\d+)H)?(?:(-?\d+)M)?(?:(-?\d+(?:\.\d+)?)S)?$/i.exec(text);
  if (!match) return undefined;
  const [, sign, hours = 0, minutes = 0, seconds = 0] = match;
  return { ms: (sign ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE + Number(seconds) * SECOND) };
}

/** A value written as text: 8, true, 1500ms, PT30S, or a placeholder that `defined` or its default settles. */
export function readLiteral(written: string, defined?: (name: string) => string | undefined): Value {
  const text = written.trim().replace(/^(["'])(.*)\1$/, "$2");
  if (text.length > MAX_LITERAL_LENGTH) throw new Unresolved("it is too long to be a value");
  // Spring's ${NAME:8} and the shell's ${NAME:-8} differ: in Spring the second is minus eight.
  const placeholder = /^\\?\$\{([\w.-]+)(?::(.+))?\}$/.exec(text);
  const referred = placeholder?.[1] && defined?.(placeholder[1]);
  // Only one reference is followed, so a value that refers to itself ends at its default.
  if (referred) return readLiteral(referred);
  if (placeholder?.[2] !== undefined) return readLiteral(placeholder[2], defined);
  if (placeholder) throw new Unresolved(`it depends on ${placeholder[1]}, which has no default here`);
  if (/^(true|yes|on)$/i.test(text)) return true;
  if (/^(false|no|off)$/i.test(text)) return false;
  const [, digits, suffix = ""] = /^([+-]?\d[\d_]*(?:\.\d+)?) ?([a-z]*)$/i.exec(text) ?? [];
  const number = Number(digits?.replaceAll("_", ""));
  if (digits && /^l?$/i.test(suffix)) return number;
  const unit = unitMs(suffix);
  if (digits && unit) return { ms: number * unit };
  return readIsoDuration(text) ?? text;
}
