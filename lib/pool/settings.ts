/** One vocabulary for every client's pool. Times are milliseconds; -1 is unlimited, forever or off. */
export type PoolSettings = {
  maxTotal: number;
  maxIdle: number;
  minIdle: number;
  blockWhenExhausted: boolean;
  maxWaitMs: number;
  lifo: boolean;
  minEvictableIdleMs: number;
  softMinEvictableIdleMs: number;
  evictionIntervalMs: number;
  /** A negative n examines 1/|n| of the idle connections. */
  testsPerEvictionRun: number;
  testWhileIdle: boolean;
  testOnBorrow: boolean;
};

export type SettingName = keyof PoolSettings;

/** GenericObjectPoolConfig's defaults. */
export const COMMONS_POOL_DEFAULTS: PoolSettings = {
  maxTotal: 8,
  maxIdle: 8,
  minIdle: 0,
  blockWhenExhausted: true,
  maxWaitMs: -1,
  lifo: true,
  minEvictableIdleMs: 1_800_000,
  softMinEvictableIdleMs: -1,
  evictionIntervalMs: -1,
  testsPerEvictionRun: 3,
  testWhileIdle: false,
  testOnBorrow: false,
};

export const SETTING_NAMES = Object.keys(COMMONS_POOL_DEFAULTS) as SettingName[];

export const isDuration = (name: SettingName) => name.endsWith("Ms");

export const isFlag = (name: SettingName) => typeof COMMONS_POOL_DEFAULTS[name] === "boolean";

export const pickSettings = (source: PoolSettings, names = SETTING_NAMES) =>
  Object.fromEntries(names.map((name) => [name, source[name]])) as Partial<PoolSettings>;

/** A size or wait as a number to compare with. */
export const limitOf = (setting: number) => (setting < 0 ? Number.POSITIVE_INFINITY : setting);

/** An idle time or interval as a number to compare with: zero turns these off too. */
export const periodOf = (setting: number) => (setting > 0 ? setting : Number.POSITIVE_INFINITY);

const exact = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 10 });

/** Unrounded, unlike a measurement. */
export const formatExact = (value: number) => exact.format(value);

export function formatSetting(name: SettingName, value: number | boolean): string {
  if (typeof value === "boolean" || name === "testsPerEvictionRun") return String(value);
  if (!isDuration(name)) return value < 0 ? "unlimited" : formatExact(value);
  if (name === "maxWaitMs" ? value < 0 : value <= 0) return name === "maxWaitMs" ? "forever" : "off";
  if (value > 60_000 && value % 60_000 === 0) return `${formatExact(value / 60_000)} min`;
  return value >= 1000 ? `${formatExact(value / 1000)} s` : `${formatExact(value)} ms`;
}
