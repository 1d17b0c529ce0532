import { route } from "#app/api/handler.ts";

export const GET = route({}, ({ runtime, param }) => runtime.keys.report(param("id")));

export const DELETE = route({}, ({ runtime, param }) => runtime.keys.removeReport(param("id")));
