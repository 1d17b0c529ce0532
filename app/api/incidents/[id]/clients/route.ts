import * as z from "zod";
import { respondWithJsonText, route } from "#app/api/handler.ts";
import { momentQuery } from "#app/api/schemas.ts";

const query = momentQuery.extend({ masksAddresses: z.stringbool().default(false) });

export const GET = route({ query }, async ({ runtime, param, query: { at, masksAddresses } }) =>
  respondWithJsonText(await runtime.incidents.clientList({ incidentId: param("id"), masksAddresses }, at)),
);
