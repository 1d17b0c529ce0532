import { z } from "zod";
import { formatNumber } from "#lib/model/format.ts";
import { DAY, MINUTE } from "#lib/model/time.ts";
import { meanInUse, ratePerProcess } from "./formula.ts";

export const MAX_CONNECTIONS = 1_000_000;
/** No process holds more, and the maths takes time in proportion to it. */
const MAX_MEAN_IN_USE = 50_000;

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

const choice = <const T extends string[]>(...options: T) => z.enum(options, `Choose ${options.join(" or ")}.`);
const flag = z.union([z.boolean(), z.stringbool()], "Choose true or false.");

const schema = z.object({
  qps: number(0.001, 100_000_000),
  rateScope: choice("process", "fleet"),
  holdMs: number(0.001, 10 * MINUTE),
  burst: number(1, 10_000, { whole: true }),
  instances: number(1, 1_000_000, { whole: true }),
  maxclients: number(1, 100_000_000, { whole: true }),
  maxTotal: number(1, MAX_CONNECTIONS, { whole: true, minusOne: "no limit" }),
  maxIdle: number(0, MAX_CONNECTIONS, { whole: true, minusOne: "no limit" }),
  minIdle: number(0, MAX_CONNECTIONS, { whole: true }),
  maxWaitMs: number(0, DAY, { minusOne: "forever" }),
  blockWhenExhausted: flag,
});

export type PoolInputs = z.infer<typeof schema>;
export type InputName = keyof PoolInputs;
export type InputErrors = Partial<Record<InputName, string>>;

export const INPUT_NAMES = schema.keyof().options;

/** The page's opening example: maxTotal was raised and maxIdle was not. */
export const EXAMPLE_INPUTS: PoolInputs = {
  qps: 30_000,
  rateScope: "process",
  holdMs: 2,
  burst: 1,
  instances: 1,
  maxclients: 10_000,
  maxTotal: 150,
  maxIdle: 8,
  minIdle: 0,
  maxWaitMs: -1,
  blockWhenExhausted: true,
};

export type ReadInputs = { inputs: PoolInputs; errors?: undefined } | { inputs?: undefined; errors: InputErrors };

/** Checks values or their text, and gives one message for each field that is wrong. */
export function readInputs(raw: Record<string, unknown>): ReadInputs {
  const { data: inputs, error } = schema.safeParse(raw);
  if (!inputs) return { errors: Object.fromEntries(error.issues.map(({ path, message }) => [path[0], message])) };
  const inUse = meanInUse(ratePerProcess(inputs), inputs.holdMs);
  if (inUse <= MAX_MEAN_IN_USE) return { inputs };
  const holdMs = `At this rate one process would hold ${formatNumber(inUse)} connections at once; the limit is ${formatNumber(MAX_MEAN_IN_USE)}. Check that the time is in milliseconds.`;
  return { errors: { holdMs } };
}
