import type { Runtime } from "#lib/runtime/handle.ts";

type Call = { runtime: Runtime; param(name: string): string; query: { node?: number | undefined } };

/** The node that a request under /api/servers/:id is about. */
export const nodeOf = async ({ runtime, param, query }: Call) =>
  (await runtime.servers.node(param("id"), query.node)).nodeId;
