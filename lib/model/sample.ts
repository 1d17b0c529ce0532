import type { TimeRange } from "./time.ts";

/**
 * Each metric and the number of stored steps per unit: 100 keeps two decimals.
 * Stored blocks address metrics by position, so only append.
 */
export const METRIC_PRECISION = {
  newConnectionsPerSecond: 10,
  rejectedConnectionsPerSecond: 10,
  connectedClients: 1,
  blockedClients: 1,
  maxClients: 1,
  commandsPerSecond: 1,
  /** Of one core. */
  cpuShare: 1000,
  usedMemory: 1 / 1024,
  maxMemory: 1 / 1024,
  networkInPerSecond: 1 / 16,
  networkOutPerSecond: 1 / 16,
  evictedKeysPerSecond: 1,
  expiredKeysPerSecond: 1,
  roundTripMs: 100,
  /** How long the server paused to fork since the last sample. */
  forkMs: 10,
  clientMemory: 1 / 1024,
} as const;

export type Metric = keyof typeof METRIC_PRECISION;
export const METRICS = Object.keys(METRIC_PRECISION) as Metric[];

export function byMetric<T>(value: (metric: Metric, position: number) => T) {
  // A copy has all of its fields from the start, which makes it several times quicker to fill.
  const values: Record<Metric, unknown> = { ...METRIC_PRECISION };
  for (const [position, metric] of METRICS.entries()) values[metric] = value(metric, position);
  return values as Record<Metric, T>;
}

/** One reading of a node. Rates cover the time since the reading before. Null is unknown, never zero. */
export type Sample = { at: number } & Record<Metric, number | null>;

export type Line = (number | null)[];

/**
 * Evenly spaced points: point `i` starts at `from + i * stepMs`, and is null in a gap.
 * `mean` and `min` are absent where a point is a single sample.
 */
export type Series = TimeRange & {
  stepMs: number;
  max: Record<Metric, Line>;
  mean?: Record<Metric, Line>;
  min?: Record<Metric, Line>;
};

/** A series by point. Each metric is the point's peak, so that no spike is averaged away. */
export function pointsOf({ from, stepMs, max, mean }: Series) {
  const pick = (lines: Record<Metric, Line>, index: number) => byMetric((metric) => lines[metric][index] ?? null);
  return max.connectedClients.map((_, index) => ({
    at: from + index * stepMs,
    ...pick(max, index),
    ...(mean && { mean: pick(mean, index) }),
  }));
}

/** What one command cost, subcommands apart (`client|list`). */
export type CommandUse = { name: string; calls: number; microseconds: number };

/** The commands run in the `seconds` before `at`. */
export type CommandWindow = { at: number; seconds: number; commands: CommandUse[] };

/** Arguments are user data, so only the command and its first key are kept. */
export type SlowCommand = {
  at: number;
  /** The server's own entry number. */
  entry: number;
  microseconds: number;
  command: string;
  /** Escaped and printable. */
  key: string | null;
  host: string | null;
  clientName: string | null;
};

export type EventKind = "restart" | "counter-reset" | "outage" | "recovery" | "failover" | "kill" | "scan" | "scan-end";

export type NodeEvent = { at: number; kind: EventKind; message: string };

/** An event as it reads among those of other nodes. */
export const eventOnNode = (event: NodeEvent, address: string): NodeEvent =>
  event.message.includes(address) ? event : { ...event, message: `${address}: ${event.message}` };
