import * as z from "zod";
import { respond, route } from "#app/api/handler.ts";
import { password } from "#app/api/schemas.ts";

export const POST = route({ public: true, body: z.object({ password }) }, async ({ runtime, request, param, body }) =>
  respond({}, { headers: await runtime.auth.setUp(request.headers, param("token"), body.password) }),
);
