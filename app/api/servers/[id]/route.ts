import * as z from "zod";
import { route } from "#app/api/handler.ts";
import { describeChanges, name } from "#app/api/schemas.ts";
import { declaredSchema } from "#lib/model/server-options.ts";
import { thresholdsSchema } from "#lib/model/thresholds.ts";

export const GET = route({}, ({ runtime, param }) => runtime.servers.status(param("id")));

const body = z
  .strictObject({ name, thresholds: thresholdsSchema.partial(), allowKill: z.boolean(), declared: declaredSchema })
  .partial();

export const PATCH = route({ body, audit: ({ body }) => `Set ${describeChanges(body)}.` }, ({ runtime, param, body }) =>
  runtime.servers.change(param("id"), body),
);

export const DELETE = route({ audit: (_, { name }) => `Removed the server ${name}.` }, ({ runtime, param }) =>
  runtime.servers.remove(param("id")),
);
