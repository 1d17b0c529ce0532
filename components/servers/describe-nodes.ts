import { formatCount } from "#lib/model/format.ts";
import type { NodeStatus, ServerStatus } from "#lib/model/server.ts";

/** Null for a single server. */
export function describeNodes({ kind, nodes }: ServerStatus): string | null {
  if (kind === "single") return null;
  return kind === "cluster"
    ? `cluster of ${formatCount(nodes.length, "node")}`
    : `Sentinel, ${formatCount(nodes.length - 1, "replica")}`;
}

export function roleOf({ state, role }: NodeStatus): string {
  if (state.kind !== "up") return state.kind;
  return role === "master" ? "primary" : "replica";
}
