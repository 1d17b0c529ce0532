import { route } from "#app/api/handler.ts";

export const GET = route({}, ({ runtime, param }) => runtime.clusters.hosts(param("id")));
