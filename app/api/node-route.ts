import type { KeyRef } from "#lib/model/keys.ts";
import type { Runtime } from "#lib/runtime/handle.ts";

type Call = { runtime: Runtime; param(name: string): string; query: { node?: number | undefined } };

/** The node that a request under /api/servers/:id is about. */
export const nodeOf = async ({ runtime, param, query }: Call) =>
  (await runtime.servers.node(param("id"), query.node)).nodeId;

/** The same for a request about a key, which in a cluster may be on another node. */
export const ownerOf = ({ runtime, param, query }: Call, key: KeyRef) =>
  runtime.clusters.keys.ownerOf(param("id"), query.node, key);
