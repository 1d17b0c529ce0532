import { respondWithJsonText, route } from "#app/api/handler.ts";
import { momentQuery } from "#app/api/schemas.ts";

export const GET = route(
  { public: true, query: momentQuery },
  async ({ runtime: { auth, incidents }, request, param, query }) => {
    const share = await incidents.openShare(param("token"), (await auth.actorOf(request.headers)) !== null);
    return respondWithJsonText(await incidents.clientList(share, query.at));
  },
);
