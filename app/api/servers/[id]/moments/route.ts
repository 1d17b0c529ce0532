import { route } from "#app/api/handler.ts";
import { momentQuery } from "#app/api/schemas.ts";

export const GET = route({ query: momentQuery }, async ({ runtime, param, query }) => {
  const { nodeId } = await runtime.servers.node(param("id"), query.node);
  return { moments: await runtime.history.moments(nodeId, query.at ?? Date.now()) };
});
