import { z } from "zod";
import { route } from "#app/api/handler.ts";
import { name } from "#app/api/schemas.ts";

export const GET = route({}, ({ runtime }) => runtime.servers.fleet());

export const POST = route(
  { body: z.object({ url: z.string(), name: name.optional() }) },
  async ({ runtime, body }) => ({
    id: await runtime.servers.add(body.url, body.name),
  }),
);
