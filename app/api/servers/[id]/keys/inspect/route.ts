import { route } from "#app/api/handler.ts";
import { keyQuery } from "#app/api/key-schemas.ts";
import { ownerOf } from "#app/api/node-route.ts";

export const GET = route({ query: keyQuery }, async (call) =>
  call.runtime.keys.inspect(await ownerOf(call, call.query), call.query),
);
