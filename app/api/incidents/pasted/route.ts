import * as z from "zod";
import { readText, route } from "#app/api/handler.ts";
import { name } from "#app/api/schemas.ts";
import { MAX_PASTE_BYTES } from "#lib/findings/diagnose.ts";

export const POST = route(
  { query: z.object({ title: name }), reads: "text/plain" },
  async ({ runtime, request, query }) => ({
    id: await runtime.incidents.savePaste(query.title, await readText(request, MAX_PASTE_BYTES)),
  }),
);
