import * as z from "zod";
import { route } from "#app/api/handler.ts";
import { keyBody, watchRule } from "#app/api/key-schemas.ts";
import { nodeOf } from "#app/api/node-route.ts";
import { nodeQuery, rangeQuery } from "#app/api/schemas.ts";

const off = z.boolean().default(false);
const body = keyBody.extend({ ...watchRule.shape, isPattern: off, usesPfcount: off });

export const GET = route({ query: rangeQuery }, async (call) =>
  call.runtime.watches.read(await nodeOf(call), call.query.range),
);

export const POST = route({ query: nodeQuery, body }, async (call) => ({
  id: await call.runtime.watches.add(await nodeOf(call), call.body),
}));
