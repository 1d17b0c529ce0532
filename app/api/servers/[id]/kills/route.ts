import { route } from "#app/api/handler.ts";
import { nodeQuery } from "#app/api/schemas.ts";
import { clientFilterSchema } from "#lib/model/client-filter.ts";

/** Only previews. Nothing is killed until the preview is confirmed. */
export const POST = route(
  { query: nodeQuery, body: clientFilterSchema, audit: null },
  ({ runtime, param, query, body }) => runtime.kills.preview(param("id"), query.node, body),
);
