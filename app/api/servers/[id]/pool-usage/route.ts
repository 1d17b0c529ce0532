import { z } from "zod";
import { route } from "#app/api/handler.ts";
import { rangeQuery } from "#app/api/schemas.ts";
import { parseRef } from "#lib/model/topology.ts";

const query = rangeQuery.and(z.object({ pool: z.coerce.number().int().optional() }));

export const GET = route({ query }, async ({ runtime, param, query }) => {
  // Applications report to a server, not to one of its nodes.
  const { nodeId } = await runtime.servers.node(parseRef(param("id")).serverId, query.node);
  return runtime.poolUsage.read(nodeId, query.range, query.pool);
});
