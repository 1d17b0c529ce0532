import { formatCount } from "#lib/model/format.ts";
import type { ServerStatus } from "#lib/model/server.ts";

/** Null for a single server. */
export function describeNodes({ kind, nodes }: ServerStatus): string | null {
  if (kind === "single") return null;
  return kind === "cluster"
    ? `cluster of ${formatCount(nodes.length, "node")}`
    : `Sentinel, ${formatCount(nodes.length - 1, "replica")}`;
}
