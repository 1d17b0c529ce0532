import { route } from "#app/api/handler.ts";
import { keyQuery } from "#app/api/key-schemas.ts";
import { nodeOf } from "#app/api/node-route.ts";

export const GET = route({ query: keyQuery }, async (call) =>
  call.runtime.keys.inspect(await nodeOf(call), call.query),
);
