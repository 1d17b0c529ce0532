import { z } from "zod";
import { route } from "#app/api/handler.ts";
import { name, nodeQuery, time } from "#app/api/schemas.ts";

export const GET = route({ query: nodeQuery }, async ({ runtime, param, query }) => {
  const { nodeId } = await runtime.servers.node(param("id"), query.node);
  return { changes: await runtime.changes.list(nodeId) };
});

const body = z.object({ note: name, at: time.optional() });

export const POST = route({ query: nodeQuery, body }, async ({ runtime, param, query, body }) => {
  const { nodeId } = await runtime.servers.node(param("id"), query.node);
  return runtime.changes.mark(nodeId, body.note, body.at);
});
