import * as z from "zod";
import { route } from "#app/api/handler.ts";
import { rangeQuery } from "#app/api/schemas.ts";

const query = rangeQuery.and(z.object({ pool: z.coerce.number().int().optional() }));

export const GET = route({ query }, ({ runtime, param, query }) =>
  runtime.poolUsage.read(param("id"), query.node, query.range, query.pool),
);
