import { route } from "#app/api/handler.ts";
import { nodeQuery } from "#app/api/schemas.ts";

/** A POST, since each refusal adds to the server's error counts and ACL log. */
export const POST = route({ query: nodeQuery, audit: null }, async ({ runtime, param, query }) => ({
  abilities: await runtime.health.abilities((await runtime.servers.node(param("id"), query.node)).nodeId),
}));
