import * as z from "zod";
import { route } from "#app/api/handler.ts";
import { keyQuery } from "#app/api/key-schemas.ts";
import { nodeOf } from "#app/api/node-route.ts";
import { rangeQuery } from "#app/api/schemas.ts";

export const GET = route({ query: z.intersection(keyQuery, rangeQuery) }, async (call) => {
  const { db, key, range } = call.query;
  return call.runtime.watches.history(await nodeOf(call), { db, key }, range);
});
