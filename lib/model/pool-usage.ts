import * as z from "zod";
import type { Line, Series } from "./sample.ts";

const label = z.string("must be text").trim().max(200, "may have 200 characters");
const required = label.min(1, "must not be empty");

function whole(least: number, most: number) {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.int(error).min(least, error).max(most, error);
}
const size = whole(0, 2 ** 31);
const counter = whole(0, Number.MAX_SAFE_INTEGER);
const limit = whole(-1, 2 ** 31).nullish();
const HOLD = "must be a number of milliseconds, up to an hour";

/** What an application says of one pool. `created` and `borrowed` count from the pool's start. */
export const poolReportSchema = z.object({
  service: required,
  host: required,
  process: label.default(""),
  /** In a cluster, the address of the node that the pool connects to. */
  node: label.optional(),
  active: size,
  idle: size,
  waiting: size,
  created: counter,
  borrowed: counter.nullish(),
  meanHoldMs: z.number(HOLD).min(0, HOLD).max(3_600_000, HOLD).nullish(),
  maxTotal: limit,
  maxIdle: limit,
  minIdle: limit,
});

export type PoolReport = z.infer<typeof poolReportSchema>;

export const USE_FIGURES = [
  "active",
  "idle",
  "waiting",
  "createdPerSecond",
  "borrowedPerSecond",
  "meanHoldMs",
] as const;
export type UseFigure = (typeof USE_FIGURES)[number];

/** A report with its rates since the one before. They are null where there was none, or the pool restarted. */
export type RatedReport = PoolReport & Record<"createdPerSecond" | "borrowedPerSecond", number | null>;

/** A pool as it last reported. */
export type ReportedPool = RatedReport & { id: number; nodeId: number; at: number };

/** Point `i` starts at `from + i * stepMs`. */
export type UsageSeries = { from: number; stepMs: number } & Record<"mean" | "max", Record<UseFigure, Line>>;

/** The pools that reported in a range, the history of one of them, and the server's own. */
export type PoolUsage = {
  pools: ReportedPool[];
  shown: { pool: ReportedPool; usage: UsageSeries } | null;
  series: Series;
};

export const poolLabel = ({ service, host, process, node }: PoolReport) =>
  `${service} on ${host}${process && ` (${process})`}${node ? ` to ${node}` : ""}`;
