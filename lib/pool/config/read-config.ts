import { UserError } from "#lib/model/errors.ts";
import { type Finding, worstFirst } from "#lib/model/finding.ts";
import { formatCount, formatNumber } from "#lib/model/format.ts";
import { optionName, POOL_CLIENTS, type PoolClientId } from "#lib/pool/clients.ts";
import { reviewSettings } from "#lib/pool/review.ts";
import { isDuration, isFlag, type PoolSettings, type SettingName } from "#lib/pool/settings.ts";
import type { Dialect } from "./dialects.ts";
import { type Entry, Unresolved, valueNamed } from "./entry.ts";
import { findPools } from "./pools.ts";
import { readSource } from "./source.ts";

const MAX_CONFIG_LENGTH = 200_000;

/** It holds numbers, flags and the names of variables: nothing else of the text, so no password. */
export type PoolConfig = {
  kind: "pool-config";
  client: PoolClientId;
  /** Only what the text states, of the sizes and times that clients have in common. */
  settings: Partial<PoolSettings>;
  /** What it states of the options that only commons-pool2 has. */
  tuning: Partial<PoolSettings>;
  /** What the pool class in use has for the rest. */
  defaults: PoolSettings;
  /** Settings that the text gives a value which it does not settle. */
  unresolved: { setting: SettingName; reason: string }[];
  /** What else the reader should know about the reading. */
  notes: string[];
  findings: Finding[];
};

const TUNING = new Set(["lifo", "softMinEvictableIdleMs", "testsPerEvictionRun", "testWhileIdle", "testOnBorrow"]);

/** A quick first look, so that a large paste of another kind costs one scan. */
const MENTIONS_POOL =
  /pool|(max|min)[\W_]?(active|total|idle|wait|connections)|ServerConfig|evict(able|ion.?runs)|django_redis|redis\.\w*(Options|Redis)\b/i;
const SERVER_REPLY = /\baddr=\S+ .{0,300}\bidle=\d|\bconnected_clients:\d/;

/** Undefined where the text asks for the library's default. */
function settingFrom(entry: Entry, setting: SettingName, dialect: Dialect): number | boolean | undefined {
  const value = entry.read();
  if (isFlag(setting)) {
    // commons-pool 1 numbers its actions: 0 fails, 1 blocks, 2 grows.
    if (setting === "blockWhenExhausted" && typeof value === "number") return value === 1;
    if (typeof value !== "boolean") throw new Unresolved("it is neither true nor false");
    return value;
  }
  if (value === null) return setting === "maxWaitMs" ? -1 : undefined;
  const timed = typeof value === "object" && isDuration(setting);
  const number = timed ? value.ms : value;
  if (typeof number !== "number" || !Number.isFinite(number)) throw new Unresolved("it is not a number");
  const zero = dialect.zeroMeans?.[setting];
  if (number === 0 && zero !== undefined) return zero ?? undefined;
  if (number < 0 && setting !== "testsPerEvictionRun") return setting === "minIdle" ? 0 : -1;
  if (!isDuration(setting)) return Math.trunc(number);
  return Number((timed ? number : number * dialect.unitMs).toPrecision(12));
}

/** Reads and reviews a pasted pool config. Null when the text is none; throws a UserError past the size limit. */
export function readPoolConfig(text: string): PoolConfig | null {
  if (!MENTIONS_POOL.test(text) || SERVER_REPLY.test(text)) return null;
  if (text.length > MAX_CONFIG_LENGTH) {
    const limit = formatNumber(MAX_CONFIG_LENGTH);
    throw new UserError("too_large", `A pool config may have ${limit} characters. Paste only the part about Redis.`);
  }
  const source = readSource(text);
  const [pool, ...others] = findPools(source);
  if (!pool) return null;

  const { dialect } = pool;
  const client = POOL_CLIENTS[dialect.client];
  const classIn = (words: string) => dialect.classes?.find(({ sign }) => sign.test(words));
  const poolClass = classIn([...pool.entries.values()].flatMap(({ path }) => path).join(" ")) ?? classIn(source.words);
  const settings: Partial<PoolSettings> = { ...poolClass?.states };
  const tuning: Partial<PoolSettings> = {};
  const unresolved: PoolConfig["unresolved"] = [];
  for (const [setting, entry] of pool.entries) {
    try {
      const value = settingFrom(entry, setting, dialect);
      if (value !== undefined) Object.assign(TUNING.has(setting) ? tuning : settings, { [setting]: value });
    } catch (error) {
      if (!(error instanceof Unresolved)) throw error;
      unresolved.push({ setting, reason: `${optionName(client, setting)} could not be read: ${error.message}.` });
    }
  }

  const defaults = { ...client.defaults, ...poolClass?.defaults };
  const unknown = new Set<string>(unresolved.map(({ setting }) => setting));
  // maxIdle and minIdle are judged against the sizes above them.
  if (unknown.has("maxTotal")) unknown.add("maxIdle");
  if (unknown.has("maxIdle")) unknown.add("minIdle");
  const findings = reviewSettings(client, { ...defaults, ...settings, ...tuning }).filter(
    ({ field }) => !unknown.has(field),
  );
  const notes = [...source.problems];
  if (others.length > 0) notes.push(`The text sets up ${formatCount(others.length, "more pool")}; this is the first.`);
  if (valueNamed(source, `${dialect.client}.pool.enabled`) === false) {
    notes.push("pool.enabled is false, so Spring uses none of these settings.");
  }
  if (dialect.client === "go-redis" && settings.maxTotal === undefined) {
    notes.push(`PoolSize defaults to 10 for each core; ${defaults.maxTotal} is assumed.`);
  }
  findings.sort(worstFirst);
  return { kind: "pool-config", client: dialect.client, settings, tuning, defaults, unresolved, notes, findings };
}
