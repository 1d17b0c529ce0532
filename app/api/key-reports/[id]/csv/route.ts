import * as z from "zod";
import { route } from "#app/api/handler.ts";
import { CSV_TABLES, reportToCsv } from "#lib/keys/csv.ts";

const query = z.object({ table: z.enum(CSV_TABLES).default("keys") });

export const GET = route({ query, gives: "text/csv" }, async ({ runtime, param, query: { table } }) => {
  const headers = {
    "content-type": "text/csv; charset=utf-8",
    "content-disposition": `attachment; filename="${table}.csv"`,
    "cache-control": "no-store",
  };
  return new Response(reportToCsv(await runtime.keys.report(param("id")), table), { headers });
});
