import { route } from "#app/api/handler.ts";
import { rangeQuery } from "#app/api/schemas.ts";

export const GET = route({ query: rangeQuery }, ({ runtime, param, query }) =>
  runtime.clusters.history(param("id"), query.range),
);
