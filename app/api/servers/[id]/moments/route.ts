import { route } from "#app/api/handler.ts";
import { nodeOf } from "#app/api/node-route.ts";
import { momentQuery } from "#app/api/schemas.ts";

export const GET = route({ query: momentQuery }, async (call) => ({
  moments: await call.runtime.history.moments(await nodeOf(call), call.query.at ?? Date.now()),
}));
