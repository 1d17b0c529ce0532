import * as z from "zod";
import { respond, route } from "#app/api/handler.ts";
import { password } from "#app/api/schemas.ts";

const body = z.object({ current: z.string(), password });

export const POST = route(
  { role: "viewer", body, audit: () => "Changed their password." },
  async ({ runtime, request, actor, body }) =>
    respond({}, { headers: await runtime.auth.changePassword(request.headers, actor, body.current, body.password) }),
);
