import { z } from "zod";
import { route } from "#app/api/handler.ts";
import { DEFAULT_SHARE_DAYS } from "#lib/model/incident.ts";

export const GET = route({}, async ({ runtime, param }) => ({ shares: await runtime.incidents.shares(param("id")) }));

/** The address by which the caller reached us. Behind a proxy only a browser's Origin has it whole. */
const originOf = ({ headers, url }: Request) =>
  URL.parse(headers.get("origin") ?? "")?.origin ?? `${new URL(url).protocol}//${headers.get("host")}`;

const body = z.object({ days: z.number().positive().max(3650).default(DEFAULT_SHARE_DAYS) });

export const POST = route({ body }, async ({ runtime, request, param, body }) => {
  const { token, ...share } = await runtime.incidents.share(param("id"), body.days);
  return { ...share, url: `${runtime.publicUrl ?? originOf(request)}/share/${token}` };
});
