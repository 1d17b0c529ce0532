import { route } from "#app/api/handler.ts";
import { nodeQuery } from "#app/api/schemas.ts";

/** The runtime audits a kill itself, before it happens. */
export const POST = route({ query: nodeQuery, audit: null }, ({ runtime, actor, param, query }) =>
  runtime.kills.confirm(actor.name, param("id"), query.node, param("previewId")),
);
