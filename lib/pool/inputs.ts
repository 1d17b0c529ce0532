import * as z from "zod";
import { formatDuration, formatNumber } from "#lib/model/format.ts";
import { DAY, HOUR, MINUTE, SECOND } from "#lib/model/time.ts";
import { CLIENT_IDS, hasPool, POOL_CLIENTS, settingsOf } from "./clients.ts";
import { meanInUse, peakRate, ratePerProcess } from "./formula.ts";
import { parseServices } from "./services.ts";
import { type PoolSettings, pickSettings } from "./settings.ts";

/** No process holds more, and the maths takes time in proportion to it. */
const MAX_MEAN_IN_USE = 50_000;
/** A spike or stall is simulated whole, request by request. */
const MAX_EVENT_REQUESTS = 500_000;

/** Takes numbers as people type them: 30000, 30,000, 30 000 or 30_000. "1,5" is ambiguous and stays text. */
function readNumber(value: unknown): unknown {
  if (typeof value !== "string") return value;
  const text = value.trim();
  const digits = /^[1-9]\d{0,2}([, _]\d{3})+(\.\d+)?$/.test(text) ? text.replace(/[, _]/g, "") : text;
  return /^-?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(digits) ? Number(digits) : text;
}

function number(min: number, max: number, { whole = false, minusOne = "" } = {}) {
  const range = `${whole ? "a whole number" : "a number"} from ${formatNumber(min)} to ${formatNumber(max)}`;
  const error = `Enter ${range}${minusOne && `, or -1 for ${minusOne}`}.`;
  const allowed = (value: number) =>
    (value >= min && value <= max && (!whole || Number.isInteger(value))) || (minusOne !== "" && value === -1);
  return z.preprocess(readNumber, z.number({ error }).refine(allowed, { error }));
}

const choice = <const T extends string[]>(...options: T) => z.enum(options, `Choose one of ${options.join(", ")}.`);
const flag = z.union([z.boolean(), z.stringbool()], "Choose true or false.");
const count = (min: number, max: number) => number(min, max, { whole: true });
// Configs write "no limit" as the largest int, too.
const poolSize = (min: number) => number(min, 2 ** 31, { whole: true, minusOne: "no limit" });
const period = number(0, 365 * DAY, { minusOne: "off" });

const schema = z.object({
  qps: number(0.001, 100_000_000),
  rateScope: choice("process", "fleet"),
  holdMs: number(0.001, 10 * MINUTE),
  hold: choice("exponential", "fixed"),
  burst: count(1, 10_000),
  scenario: choice("steady", "spike", "stall", "leak"),
  spikeFactor: number(1, 100),
  eventMs: number(1, 10 * MINUTE),
  leakPercent: number(0.001, 100),
  connectMs: number(0, 10_000),
  connectTimeoutMs: count(1, 5000),
  serverTimeoutSeconds: count(0, 2 ** 31),

  instances: count(1, 1_000_000),
  processesPerInstance: count(1, 10_000),
  deployOverlapPercent: number(0, 100),
  otherServices: z
    .string()
    .refine((text) => parseServices(text) !== null, "Write up to 50 services like billing 20x50, search 8x16."),
  maxclients: count(1, 100_000_000),

  goalWaitingPercent: number(0.001, 50),
  goalChurn: number(0, 100_000),

  client: choice(...CLIENT_IDS),
  maxTotal: poolSize(1),
  maxIdle: poolSize(0),
  minIdle: count(0, 10_000),
  blockWhenExhausted: flag,
  maxWaitMs: number(0, 365 * DAY, { minusOne: "forever" }),
  lifo: flag,
  minEvictableIdleMs: period,
  softMinEvictableIdleMs: period,
  evictionIntervalMs: period,
  testsPerEvictionRun: count(-1_000_000, 1_000_000),
  testWhileIdle: flag,
  testOnBorrow: flag,
});

export type PoolInputs = z.infer<typeof schema>;
export type InputName = keyof PoolInputs;
type InputErrors = Partial<Record<InputName, string>>;

export const INPUT_NAMES = schema.keyof().options;

const DEFAULTS: Omit<PoolInputs, keyof PoolSettings> = {
  qps: 30_000,
  rateScope: "process",
  holdMs: 2,
  hold: "exponential",
  burst: 1,
  scenario: "steady",
  spikeFactor: 3,
  eventMs: 500,
  leakPercent: 0.1,
  connectMs: 0.2,
  connectTimeoutMs: 2000,
  serverTimeoutSeconds: 0,
  instances: 1,
  processesPerInstance: 1,
  deployOverlapPercent: 0,
  otherServices: "",
  maxclients: 10_000,
  goalWaitingPercent: 1,
  goalChurn: 0,
  client: "jedis",
};

const poolOf = (client: unknown) => POOL_CLIENTS[typeof client === "string" && hasPool(client) ? client : "jedis"];

/** What each input is when left out: pool settings follow the client. */
export const defaultInputs = (client: unknown): PoolInputs => ({ ...DEFAULTS, ...poolOf(client).defaults });

/** Inputs that are each in range, but absurd together. */
function conflictIn(inputs: PoolInputs): InputErrors | undefined {
  const inUse = meanInUse(peakRate(inputs), inputs.holdMs);
  if (inUse > MAX_MEAN_IN_USE) {
    const holdMs = `At this rate one process would hold ${formatNumber(inUse)} connections at once; the limit is ${formatNumber(MAX_MEAN_IN_USE)}. Check that the time is in milliseconds.`;
    return { holdMs };
  }
  const burstGapSeconds = inputs.burst / ratePerProcess(inputs);
  if (inputs.burst > 1 && burstGapSeconds * SECOND > HOUR) {
    const burst = `At this rate a burst would come once in ${formatDuration(burstGapSeconds)}; the limit is an hour. Lower the burst size.`;
    return { burst };
  }
  const requests = (peakRate(inputs) * inputs.eventMs) / 1000;
  if ((inputs.scenario === "spike" || inputs.scenario === "stall") && requests > MAX_EVENT_REQUESTS) {
    const eventMs = `That is ${formatNumber(requests)} requests, and the simulator takes ${formatNumber(MAX_EVENT_REQUESTS)}. Shorten the ${inputs.scenario}.`;
    return { eventMs };
  }
}

export type ReadInputs = { inputs: PoolInputs; errors?: undefined } | { inputs?: undefined; errors: InputErrors };

/** Checks values or their text, and gives one message for each field that is wrong. */
export function readInputs(raw: Partial<Record<InputName, unknown>>): ReadInputs {
  const pool = poolOf(raw.client);
  const given = { ...defaultInputs(raw.client), ...raw } as PoolInputs;
  const { data, error } = schema.safeParse({ ...given, ...pool.defaults, ...pickSettings(given, settingsOf(pool)) });
  if (!data) return { errors: Object.fromEntries(error.issues.map(({ path, message }) => [path[0], message])) };
  const errors = conflictIn(data);
  return errors ? { errors } : { inputs: data };
}
