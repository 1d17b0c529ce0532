import * as z from "zod";
import { route } from "#app/api/handler.ts";
import { nodeOf } from "#app/api/node-route.ts";
import { nodeQuery } from "#app/api/schemas.ts";
import { DEFAULT_COMPARED_SECONDS, LONGEST_COMPARED_SECONDS } from "#lib/model/change.ts";

const query = nodeQuery.extend({
  seconds: z.coerce.number().int().min(5).max(LONGEST_COMPARED_SECONDS).default(DEFAULT_COMPARED_SECONDS),
});

export const GET = route({ query }, async (call) =>
  call.runtime.changes.compare(await nodeOf(call), call.param("changeId"), call.query.seconds),
);

export const DELETE = route({ query: nodeQuery }, async (call) =>
  call.runtime.changes.remove(await nodeOf(call), call.param("changeId")),
);
