import * as z from "zod";
import { route } from "#app/api/handler.ts";
import { keyBody } from "#app/api/key-schemas.ts";
import { ownerOf } from "#app/api/node-route.ts";
import { nodeQuery } from "#app/api/schemas.ts";

const body = keyBody.extend({ onPrimary: z.boolean().default(false) });

export const POST = route({ query: nodeQuery, body }, async (call) =>
  call.runtime.keys.measureExactly(await ownerOf(call, call.body), call.body, call.body.onPrimary),
);
