import { ReportBuilder } from "#lib/keys/report.ts";
import { DEFAULT_BIG_LIMITS } from "#lib/model/keys.ts";

export const SOURCE = {
  kind: "scan",
  name: "test",
  product: null,
  at: 0,
  lazyfree: { del: false, expire: false },
  showsEverySize: true,
  notes: [],
};

export function seen(key, facts) {
  const name = Buffer.from(key);
  const usual = { db: 0, type: "string", encoding: "raw", length: 10, bytes: 100, expiresAtMs: null, isGuess: false };
  return { ...usual, name, nameStart: 0, nameEnd: name.length, ...facts };
}

export function reportOf(keys, source = {}) {
  const builder = new ReportBuilder(DEFAULT_BIG_LIMITS);
  for (const key of keys) builder.add(key);
  return builder.report({ ...SOURCE, ...source }, true);
}
