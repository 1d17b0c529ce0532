import { route } from "#app/api/handler.ts";
import { keySettingsBody } from "#app/api/key-schemas.ts";
import { nodeOf } from "#app/api/node-route.ts";
import { nodeQuery } from "#app/api/schemas.ts";

export const GET = route({ query: nodeQuery }, async (call) => call.runtime.keys.overview(await nodeOf(call)));

export const PATCH = route({ query: nodeQuery, body: keySettingsBody }, async (call) =>
  call.runtime.keys.configure(await nodeOf(call), call.body),
);
