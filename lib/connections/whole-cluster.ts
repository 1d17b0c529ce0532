import { CLIENT_CLASSES, type ClassCounts } from "#lib/model/client.ts";
import { sumOf } from "#lib/model/math.ts";
import { byMetric, type Metric, type Series } from "#lib/model/sample.ts";

/** Adding these up would mean nothing, so the worst node's stands for the cluster. */
const WORST_OF: Metric[] = ["cpuShare", "roundTripMs", "forkMs"];

/** Of the nodes that have a value. Null where none has. */
export function acrossNodes(metric: Metric, values: (number | null | undefined)[]): number | null {
  const known = values.filter((value) => typeof value === "number");
  if (known.length === 0) return null;
  return WORST_OF.includes(metric) ? Math.max(...known) : Math.round(sumOf(known, Number) * 1000) / 1000;
}

/** `all` have the same points. */
export function addSeries(all: [Series, ...Series[]]): Series {
  const [first] = all;
  const lines = (kind: "min" | "mean" | "max") =>
    byMetric((metric) =>
      first.max[metric].map((_, point) =>
        acrossNodes(
          metric,
          all.map((series) => series[kind]?.[metric][point]),
        ),
      ),
    );
  return { ...first, max: lines("max"), ...(first.mean && { mean: lines("mean"), min: lines("min") }) };
}

/** One host's connections to a whole cluster, and the node where it has most. */
export type ClusterHost = {
  host: string;
  count: number;
  classes: ClassCounts;
  nodes: number;
  most: { nodeId: number; count: number };
};

export type HostOnNode = Pick<ClusterHost, "host" | "count" | "classes"> & { nodeId: number };

export function addHosts(all: HostOnNode[]): ClusterHost[] {
  const groups = all.toSorted((a, b) => b.count - a.count);
  return Array.from(
    Map.groupBy(groups, ({ host }) => host),
    ([host, parts]) => {
      const { nodeId, count } = parts[0] as HostOnNode;
      return {
        host,
        count: sumOf(parts, (part) => part.count),
        classes: Object.fromEntries(
          CLIENT_CLASSES.map((kind) => [kind, sumOf(parts, ({ classes }) => classes[kind])]),
        ) as ClassCounts,
        nodes: parts.length,
        most: { nodeId, count },
      };
    },
  ).sort((a, b) => b.count - a.count);
}
