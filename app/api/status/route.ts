import { route } from "#app/api/handler.ts";

export const GET = route({}, ({ runtime }) => runtime.health.read());
