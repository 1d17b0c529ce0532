import * as z from "zod";
import { route } from "#app/api/handler.ts";

const query = z.object({ serverId: z.string().optional(), before: z.coerce.number().int().optional() });

export const GET = route({ role: "admin", query }, async ({ runtime, query }) => ({
  entries: await runtime.audit.read(query),
}));
