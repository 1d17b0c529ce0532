import { route } from "#app/api/handler.ts";
import { nodeQuery } from "#app/api/schemas.ts";

export const POST = route({ query: nodeQuery }, ({ runtime, actor, param, query }) =>
  runtime.kills.confirm(actor, param("id"), query.node, param("previewId")),
);
