import { route } from "#app/api/handler.ts";

export const GET = route({}, ({ runtime, param }) => runtime.incidents.get(param("id")));

export const DELETE = route({}, ({ runtime, param }) => runtime.incidents.remove(param("id")));
