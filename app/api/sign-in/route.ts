import * as z from "zod";
import { respond, route } from "#app/api/handler.ts";

const body = z.object({ username: z.string().trim(), password: z.string() });

export const POST = route({ public: true, body }, async ({ runtime, request, body }) =>
  respond({}, { headers: await runtime.auth.signIn(request.headers, body.username, body.password) }),
);
