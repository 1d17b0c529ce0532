import { route } from "#app/api/handler.ts";

export const DELETE = route({}, ({ runtime, param }) => runtime.incidents.revoke(param("id"), param("shareId")));
