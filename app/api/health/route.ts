import { route } from "#app/api/handler.ts";

export const GET = route({ public: true }, () => ({ status: "ok" }));
