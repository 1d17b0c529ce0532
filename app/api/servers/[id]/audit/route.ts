import { route } from "#app/api/handler.ts";

export const GET = route({}, async ({ runtime, param }) => ({ entries: await runtime.kills.log(param("id")) }));
