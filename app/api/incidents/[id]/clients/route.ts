import { respondWithJsonText, route } from "#app/api/handler.ts";
import { momentQuery } from "#app/api/schemas.ts";

export const GET = route({ query: momentQuery }, async ({ runtime, param, query }) =>
  respondWithJsonText(await runtime.incidents.clientList(param("id"), query.at)),
);
