import { z } from "zod";
import { route } from "#app/api/handler.ts";
import { name } from "#app/api/schemas.ts";

export const GET = route({}, ({ runtime, param }) => runtime.servers.status(param("id")));

export const PATCH = route({ body: z.object({ name }) }, ({ runtime, param, body }) =>
  runtime.servers.rename(param("id"), body.name),
);

export const DELETE = route({}, ({ runtime, param }) => runtime.servers.remove(param("id")));
