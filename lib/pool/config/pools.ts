import type { SettingName } from "#lib/pool/settings.ts";
import { DIALECTS, type Dialect, vocabularyOf } from "./dialects.ts";
import { type Entry, normalise, type Source, valueNamed } from "./entry.ts";

/** The entries that set up one pool. `namesRedis` is false for a pool that could be anything's. */
export type StatedPool = { dialect: Dialect; entries: Map<SettingName, Entry>; namesRedis: boolean };

const REDIS = /redis|jedis|lettuce|valkey/i;
const FOREIGN =
  /data.?source|database|hikari|druid|dbcp|jdbc|r2dbc|c3p0|tomcat|http|transport|sql|postgres|psycopg|pgx|gorm|mongo|rabbit|amqp|activemq|kafka|executor|thread.?pool|ftp|ldap|smtp|memcache|elastic|(\b|_)db(\b|_)/i;

/** The longest name that the path ends in: MAX_ACTIVE and max.active reach here in parts. */
function settingAt(path: string[], vocabulary: Map<string, SettingName | null>): SettingName | null {
  let name = "";
  let setting: SettingName | null = null;
  for (const part of path.toReversed()) {
    name = normalise(part) + name;
    if (name.length > 40) break;
    const known = vocabulary.get(name);
    if (known !== undefined) setting = known;
  }
  return setting;
}

/** The innermost scope that names a product decides. */
function productOf(path: string[]): "redis" | "foreign" | undefined {
  const scope = path.slice(0, -1).findLast((part) => REDIS.test(part) || FOREIGN.test(part));
  return scope === undefined ? undefined : REDIS.test(scope) ? "redis" : "foreign";
}

/** Jedis and Lettuce share their option names, so the scope tells them apart, and failing that the rest of the text. */
function isOtherJavaClient({ client }: Dialect, scope: string, usesLettuce: boolean): boolean {
  if (client !== "jedis" && client !== "lettuce") return false;
  const lettuce = /lettuce/i.test(scope) || (usesLettuce && !/jedis/i.test(scope));
  return lettuce !== (client === "lettuce");
}

function poolsIn({ entries, words }: Source, dialect: Dialect): StatedPool[] {
  const vocabulary = vocabularyOf(dialect);
  const usesLettuce = DIALECTS.some(({ client, sign }) => client === "lettuce" && sign.test(words));
  const byOwner = new Map<string, StatedPool>();
  for (const entry of entries) {
    const setting = settingAt(entry.path, vocabulary);
    if (!setting) continue;
    const product = productOf(entry.path);
    const scope = entry.path.slice(0, -1).join(" ") || " ";
    if (product === "foreign" || dialect.onlyInside?.[setting]?.test(scope) === false) continue;
    if (isOtherJavaClient(dialect, scope, usesLettuce)) continue;
    const pool = { dialect, entries: new Map(), namesRedis: product === "redis" };
    byOwner.getOrInsert(entry.owner, pool).entries.set(setting, entry);
  }
  return [...byOwner.values()];
}

/** One pool may be set up in several places. A part that states a setting again is another pool. */
function joinParts(parts: StatedPool[]): StatedPool[] {
  const pools: StatedPool[] = [];
  for (const part of parts) {
    const last = pools.at(-1);
    if (last && !part.entries.keys().some((setting) => last.entries.has(setting))) {
      for (const [setting, entry] of part.entries) last.entries.set(setting, entry);
      last.namesRedis ||= part.namesRedis;
    } else pools.push(part);
  }
  return pools;
}

/** The Redis pools of the client that explains most of the text, in the order written. */
export function findPools(source: Source): StatedPool[] {
  const dialects = DIALECTS.filter(({ sign }) => sign.test(source.words));
  const readings = dialects.map((dialect) => {
    const parts = poolsIn(source, dialect);
    // In a config file a scope says whose pool it is; in code the variables may have any names.
    const named = source.isCode ? [] : parts.filter(({ namesRedis }) => namesRedis);
    const pools = joinParts(named.length > 0 ? named : parts);
    return pools.toSorted((a, b) => Number(b.namesRedis) - Number(a.namesRedis));
  });
  const springClient = String(valueNamed(source, "redis.client-type")).toLowerCase();
  function weight([first]: StatedPool[]): number {
    if (!first) return 0;
    return first.dialect.client === springClient ? Number.MAX_VALUE : first.entries.size + (first.namesRedis ? 0.5 : 0);
  }
  const [best = []] = readings.toSorted((a, b) => weight(b) - weight(a));
  if (best.length > 0) return best;
  const dialect = dialects.find(({ construction }) => construction?.test(source.words));
  return dialect ? [{ dialect, entries: new Map(), namesRedis: true }] : [];
}
