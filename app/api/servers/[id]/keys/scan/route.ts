import * as z from "zod";
import { route } from "#app/api/handler.ts";
import { nodeOf } from "#app/api/node-route.ts";
import { nodeQuery } from "#app/api/schemas.ts";

const off = z.boolean().default(false);
const body = z.strictObject({ fullSpeed: off, exact: off, allowTouch: off, onPrimary: off });

export const GET = route({ query: nodeQuery }, async (call) => call.runtime.keys.reportSoFar(await nodeOf(call)));

export const POST = route({ query: nodeQuery, body, audit: () => "Started a key scan." }, async (call) =>
  call.runtime.clusters.keys.scan(call.param("id"), call.query.node, call.body),
);

export const DELETE = route({ query: nodeQuery }, async (call) =>
  call.runtime.clusters.keys.cancel(call.param("id"), call.query.node),
);
