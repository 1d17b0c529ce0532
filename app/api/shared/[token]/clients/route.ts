import { respondWithJsonText, route } from "#app/api/handler.ts";
import { momentQuery } from "#app/api/schemas.ts";

export const GET = route({ public: true, query: momentQuery }, async ({ runtime, param, query }) =>
  respondWithJsonText(await runtime.incidents.sharedClientList(param("token"), query.at)),
);
