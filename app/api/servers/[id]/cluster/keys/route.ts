import { route } from "#app/api/handler.ts";

export const GET = route({}, async ({ runtime, param }) => ({
  report: await runtime.clusters.keys.report(param("id")),
}));
