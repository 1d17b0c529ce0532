import { respondWithJsonText, route } from "#app/api/handler.ts";
import { momentQuery } from "#app/api/schemas.ts";

export const GET = route({ query: momentQuery }, async ({ runtime, param, query }) => {
  const { nodeId } = await runtime.servers.node(param("id"), query.node);
  return respondWithJsonText((await runtime.history.clientList(nodeId, query.at)) ?? "null");
});
