import { z } from "zod";
import { respond, route } from "#app/api/handler.ts";
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from "#lib/model/credentials.ts";

const body = z.object({
  password: z
    .string()
    .min(MIN_PASSWORD_LENGTH, `needs at least ${MIN_PASSWORD_LENGTH} characters`)
    .max(MAX_PASSWORD_LENGTH, `may have ${MAX_PASSWORD_LENGTH} characters`),
});

export const POST = route({ public: true, body }, async ({ runtime, request, param, body }) =>
  respond({}, { headers: await runtime.auth.setUp(request.headers, param("token"), body.password) }),
);
