import type { ChartData, ChartLine } from "#components/charts/chart-data.ts";
import { formatBytes, formatCompact, formatMilliseconds, formatNumber, formatPercent } from "#lib/model/format.ts";
import type { Metric, Series } from "#lib/model/sample.ts";

type Spec = Omit<ChartData, "from" | "stepMs" | "lines"> & {
  title: string;
  lines: (Pick<ChartLine, "name" | "colour" | "isLimit"> & { metric: Metric })[];
};

const COUNTS = { format: formatNumber, formatTick: formatCompact };
const BYTES = { format: formatBytes, base: 1024, least: 4096 } as const;

const SPECS: Spec[] = [
  {
    ...COUNTS,
    title: "New connections per second",
    lines: [
      { name: "Accepted", metric: "newConnectionsPerSecond", colour: 2 },
      { name: "Refused", metric: "rejectedConnectionsPerSecond", colour: 4 },
    ],
  },
  {
    ...COUNTS,
    title: "Commands per second",
    lines: [
      { name: "Commands", metric: "commandsPerSecond", colour: 1 },
      { name: "New connections", metric: "newConnectionsPerSecond", colour: 2 },
    ],
  },
  {
    ...COUNTS,
    title: "Open connections",
    lines: [
      { name: "Open", metric: "connectedClients", colour: 1 },
      { name: "Blocked", metric: "blockedClients", colour: 3 },
      { name: "maxclients", metric: "maxClients", colour: 4, isLimit: true },
    ],
  },
  { title: "CPU", format: formatPercent, least: 0.1, lines: [{ name: "Of one core", metric: "cpuShare", colour: 1 }] },
  {
    ...BYTES,
    title: "Memory",
    lines: [
      { name: "Used", metric: "usedMemory", colour: 1 },
      { name: "Client buffers", metric: "clientMemory", colour: 3 },
      { name: "maxmemory", metric: "maxMemory", colour: 4, isLimit: true },
    ],
  },
  {
    ...BYTES,
    title: "Network per second",
    lines: [
      { name: "Out", metric: "networkOutPerSecond", colour: 1 },
      { name: "In", metric: "networkInPerSecond", colour: 3 },
    ],
  },
  {
    title: "Latency",
    format: formatMilliseconds,
    least: 2,
    lines: [
      { name: "Round trip from Poolglass", metric: "roundTripMs", colour: 1 },
      { name: "Fork pause", metric: "forkMs", colour: 3 },
    ],
  },
  {
    ...COUNTS,
    title: "Keys removed per second",
    lines: [
      { name: "Evicted", metric: "evictedKeysPerSecond", colour: 4 },
      { name: "Expired", metric: "expiredKeysPerSecond", colour: 3 },
    ],
  },
];

export function metricCharts({ from, stepMs, max, mean }: Series): { title: string; data: ChartData }[] {
  return SPECS.map(({ title, lines, ...scale }) => {
    const filled = lines.map(({ metric, ...line }) => ({
      ...line,
      values: (mean ?? max)[metric],
      peaks: mean && max[metric],
    }));
    const known = filled.filter(({ isLimit, values }) => !isLimit || values.some(Boolean));
    return { title, data: { ...scale, from, stepMs, lines: known } };
  });
}
