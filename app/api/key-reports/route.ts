import { route } from "#app/api/handler.ts";

/** Of the dumps that were given to no server. */
export const GET = route({}, async ({ runtime }) => ({ reports: await runtime.keys.reports(null) }));
