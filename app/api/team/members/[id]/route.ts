import * as z from "zod";
import { route } from "#app/api/handler.ts";
import { roleSchema } from "#lib/model/team.ts";

export const PATCH = route(
  { body: z.object({ role: roleSchema }), audit: ({ body }, { name }) => `Gave ${name} the role ${body.role}.` },
  async ({ runtime, param, body }) => ({
    name: await runtime.team.setRole(param("id"), body.role),
  }),
);

export const DELETE = route({ audit: (_, { name }) => `Removed the user ${name}.` }, async ({ runtime, param }) => ({
  name: await runtime.team.remove(param("id")),
}));
