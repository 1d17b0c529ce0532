import * as z from "zod";
import { route } from "#app/api/handler.ts";

const body = z.object({
  text: z.string().trim().min(1, "must not be empty").max(10_000, "may have 10,000 characters"),
});

export const POST = route({ body, audit: null }, ({ runtime, actor, param, body }) =>
  runtime.incidents.note(param("id"), actor.name, body.text),
);
