import { route } from "#app/api/handler.ts";

export const GET = route({ role: "admin" }, ({ runtime }) => runtime.team.read());
