import { route } from "#app/api/handler.ts";
import { nodeOf } from "#app/api/node-route.ts";
import { rangeQuery } from "#app/api/schemas.ts";

export const GET = route({ query: rangeQuery }, async (call) =>
  call.runtime.history.read(await nodeOf(call), call.query.range),
);
