import { z } from "zod";
import { route } from "#app/api/handler.ts";

const query = z.object({ offset: z.coerce.number().int().min(0).default(0) });

export const GET = route({}, ({ runtime, param }) => ({ received: runtime.keys.uploads.received(param("id")) }));

export const PUT = route({ query }, async ({ runtime: { keys }, param, query, request }) => {
  await keys.uploads.write(param("id"), query.offset, request.body);
  return { received: keys.uploads.received(param("id")) };
});

export const POST = route({}, async ({ runtime, param }) => ({
  reportId: await runtime.keys.uploads.finish(param("id")),
}));

export const DELETE = route({}, ({ runtime, param }) => runtime.keys.uploads.cancel(param("id")));
