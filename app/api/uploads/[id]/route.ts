import * as z from "zod";
import { route } from "#app/api/handler.ts";

const query = z.object({ offset: z.coerce.number().int().min(0).default(0) });

const MOST_DISCARDED_BYTES = 64 * 1024 ** 2;

/** Answering while the sender still writes resets the connection, and the reason would never arrive. */
async function discard(rest: AsyncIterable<Uint8Array> | null): Promise<void> {
  let bytes = 0;
  for await (const chunk of rest ?? []) {
    bytes += chunk.length;
    if (bytes > MOST_DISCARDED_BYTES) return;
  }
}

export const GET = route({}, ({ runtime, param }) => ({ received: runtime.keys.uploads.received(param("id")) }));

export const PUT = route(
  { query, audit: null, reads: "application/octet-stream" },
  async ({ runtime: { keys }, param, query, request }) => {
    const chunks = request.body?.values();
    // Without a `return`, so that a failure leaves the rest to be read.
    const part = chunks ? { [Symbol.asyncIterator]: () => ({ next: () => chunks.next() }) } : null;
    await keys.uploads.write(param("id"), query.offset, part).catch(async (error) => {
      await discard(part).catch(() => {});
      throw error;
    });
    return { received: keys.uploads.received(param("id")) };
  },
);

export const POST = route({}, async ({ runtime, param }) => ({
  reportId: await runtime.keys.uploads.finish(param("id")),
}));

export const DELETE = route({}, ({ runtime, param }) => runtime.keys.uploads.cancel(param("id")));
