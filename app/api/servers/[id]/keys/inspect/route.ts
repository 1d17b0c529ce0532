import { route } from "#app/api/handler.ts";
import { keyQuery } from "#app/api/key-schemas.ts";

export const GET = route({ query: keyQuery }, async (call) =>
  call.runtime.keys.inspect(
    await call.runtime.clusters.keys.ownerOf(call.param("id"), call.query.node, call.query),
    call.query,
  ),
);
