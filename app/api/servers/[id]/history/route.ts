import { route } from "#app/api/handler.ts";
import { rangeQuery } from "#app/api/schemas.ts";

export const GET = route({ query: rangeQuery }, async ({ runtime, param, query }) => {
  const { nodeId } = await runtime.servers.node(param("id"), query.node);
  return runtime.history.read(nodeId, query.range);
});
