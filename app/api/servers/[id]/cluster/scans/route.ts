import { route } from "#app/api/handler.ts";

export const GET = route({}, async ({ runtime, param }) => ({
  shards: await runtime.clusters.keys.shards(param("id")),
}));
