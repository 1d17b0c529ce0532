import { z } from "zod";
import { route } from "#app/api/handler.ts";
import { rangeQuery } from "#app/api/schemas.ts";

const query = rangeQuery.and(z.object({ pool: z.coerce.number().int().optional() }));

export const GET = route({ query }, async ({ runtime, param, query }) => {
  const { nodeId } = await runtime.servers.node(param("id"), query.node);
  return runtime.poolUsage.read(nodeId, query.range, query.pool);
});
