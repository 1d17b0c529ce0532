import * as z from "zod";
import { route } from "#app/api/handler.ts";

export const GET = route({ query: z.object({ with: z.string() }) }, ({ runtime, param, query }) =>
  runtime.keys.compare(param("id"), query.with),
);
