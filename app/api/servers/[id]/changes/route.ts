import * as z from "zod";
import { route } from "#app/api/handler.ts";
import { nodeOf } from "#app/api/node-route.ts";
import { name, nodeQuery, time } from "#app/api/schemas.ts";

export const GET = route({ query: nodeQuery }, async (call) => ({
  changes: await call.runtime.changes.list(await nodeOf(call)),
}));

const body = z.object({ note: name, at: time.optional() });

export const POST = route({ query: nodeQuery, body }, async (call) =>
  call.runtime.changes.mark(await nodeOf(call), call.body.note, call.body.at),
);
