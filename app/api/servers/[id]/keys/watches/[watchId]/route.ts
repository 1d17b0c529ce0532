import { route } from "#app/api/handler.ts";
import { watchRule } from "#app/api/key-schemas.ts";
import { nodeOf } from "#app/api/node-route.ts";
import { nodeQuery } from "#app/api/schemas.ts";

export const PATCH = route({ query: nodeQuery, body: watchRule }, async (call) =>
  call.runtime.watches.change(await nodeOf(call), call.param("watchId"), call.body),
);

export const DELETE = route({ query: nodeQuery }, async (call) =>
  call.runtime.watches.remove(await nodeOf(call), call.param("watchId")),
);
