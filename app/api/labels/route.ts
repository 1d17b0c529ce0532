import * as z from "zod";
import { route } from "#app/api/handler.ts";
import { labelSchema, MAX_LABELS, rangeSchema } from "#lib/model/label.ts";

export const GET = route({}, async ({ runtime }) => ({ labels: await runtime.labels.list() }));

export const POST = route(
  { body: labelSchema, audit: ({ body }) => `Labelled ${body.range} as ${body.service}.` },
  async ({ runtime, body }) => ({
    labels: await runtime.labels.save(body),
  }),
);

export const PUT = route(
  { body: z.object({ labels: z.array(labelSchema).max(MAX_LABELS) }) },
  async ({ runtime, body }) => ({
    labels: await runtime.labels.replace(body.labels),
  }),
);

export const DELETE = route(
  { query: z.object({ range: rangeSchema }), audit: ({ query }) => `Removed the label of ${query.range}.` },
  async ({ runtime, query }) => ({
    labels: await runtime.labels.remove(query.range),
  }),
);
