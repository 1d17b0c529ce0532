import { route } from "#app/api/handler.ts";
import { watchRule } from "#app/api/key-schemas.ts";
import { nodeOf } from "#app/api/node-route.ts";
import { nodeQuery } from "#app/api/schemas.ts";

// Without its default, which would overwrite what the caller left out.
const body = watchRule.extend({ measure: watchRule.shape.measure.unwrap() }).exactPartial();

export const PATCH = route({ query: nodeQuery, body }, async (call) =>
  call.runtime.watches.change(await nodeOf(call), call.param("watchId"), call.body),
);

export const DELETE = route({ query: nodeQuery }, async (call) =>
  call.runtime.watches.remove(await nodeOf(call), call.param("watchId")),
);
