import { route } from "#app/api/handler.ts";

export const GET = route({}, async ({ runtime }) => ({ shares: await runtime.incidents.shares() }));
