import { z } from "zod";
import { route } from "#app/api/handler.ts";
import { name } from "#app/api/schemas.ts";

export const GET = route({}, ({ runtime }) => runtime.servers.fleet());

const body = z.object({ url: z.string(), name: name.optional() });

export const POST = route({ body, audit: (_, { name }) => `Added the server ${name}.` }, ({ runtime, body }) =>
  runtime.servers.add(body.url, body.name),
);
