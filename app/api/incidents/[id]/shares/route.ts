import { originOf, route } from "#app/api/handler.ts";
import { shareTermsSchema } from "#lib/model/incident.ts";

export const GET = route({}, async ({ runtime, param }) => ({ shares: await runtime.incidents.shares(param("id")) }));

export const POST = route(
  {
    body: shareTermsSchema,
    audit: ({ param, body }) =>
      `Shared incident ${param("id")} for ${body.days} days${body.masksAddresses ? ", with addresses masked" : ""}.`,
  },
  async ({ runtime, request, param, body }) => {
    const { token, ...share } = await runtime.incidents.share(param("id"), body);
    return { ...share, url: `${originOf(request)}/share/${token}` };
  },
);
