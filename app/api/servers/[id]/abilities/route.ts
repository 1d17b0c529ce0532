import { route } from "#app/api/handler.ts";
import { nodeOf } from "#app/api/node-route.ts";
import { nodeQuery } from "#app/api/schemas.ts";

/** A POST, since each refusal adds to the server's error counts and ACL log. */
export const POST = route({ query: nodeQuery, audit: null }, async (call) => ({
  abilities: await call.runtime.health.abilities(await nodeOf(call)),
}));
