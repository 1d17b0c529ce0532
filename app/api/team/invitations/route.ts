import * as z from "zod";
import { originOf, route } from "#app/api/handler.ts";
import { roleSchema, usernameSchema } from "#lib/model/team.ts";

const body = z.object({ name: usernameSchema, role: roleSchema });

export const POST = route(
  { body, audit: ({ body }) => `Invited ${body.name} as ${body.role}.` },
  async ({ runtime, request, body }) => {
    const { secret, ...invitation } = await runtime.team.invite(body.name, body.role);
    return { ...invitation, url: `${originOf(request)}/setup/${secret}` };
  },
);
