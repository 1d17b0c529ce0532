import * as z from "zod";
import { route } from "#app/api/handler.ts";
import { name } from "#app/api/schemas.ts";
import { roleSchema } from "#lib/model/team.ts";

const body = z.object({ name, role: roleSchema, days: z.number().positive().max(3650).optional() });

export const POST = route(
  { body, audit: ({ body }) => `Made the ${body.role} token ${body.name}.` },
  ({ runtime, body }) => runtime.team.createToken(body.name, body.role, body.days),
);
