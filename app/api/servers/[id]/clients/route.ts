import { respondWithJsonText, route } from "#app/api/handler.ts";
import { nodeOf } from "#app/api/node-route.ts";
import { momentQuery } from "#app/api/schemas.ts";

export const GET = route({ query: momentQuery }, async (call) =>
  respondWithJsonText((await call.runtime.history.clientList(await nodeOf(call), call.query.at)) ?? "null"),
);
