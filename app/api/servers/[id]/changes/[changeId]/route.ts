import { z } from "zod";
import { route } from "#app/api/handler.ts";
import { nodeQuery } from "#app/api/schemas.ts";
import { DEFAULT_COMPARED_SECONDS, LONGEST_COMPARED_SECONDS } from "#lib/model/change.ts";

const query = nodeQuery.extend({
  seconds: z.coerce.number().int().min(5).max(LONGEST_COMPARED_SECONDS).default(DEFAULT_COMPARED_SECONDS),
});

export const GET = route({ query }, async ({ runtime, param, query }) => {
  const { nodeId } = await runtime.servers.node(param("id"), query.node);
  return runtime.changes.compare(nodeId, param("changeId"), query.seconds);
});

export const DELETE = route({ query: nodeQuery }, async ({ runtime, param, query }) => {
  const { nodeId } = await runtime.servers.node(param("id"), query.node);
  await runtime.changes.remove(nodeId, param("changeId"));
});
