import * as z from "zod";
import { route } from "#app/api/handler.ts";
import { findingRefSchema } from "#lib/model/server-options.ts";
import { MINUTE } from "#lib/model/time.ts";

/** 0 minutes ends a mute. */
const body = findingRefSchema.extend({ minutes: z.number().min(0).max(525_600) });

export const POST = route(
  {
    body,
    audit: ({ body: { rule, host, key, group, minutes } }) =>
      `Muted ${[rule, host, key, group].filter(Boolean).join(" ")} for ${minutes} min.`,
  },
  ({ runtime, param, body: { minutes, ...finding } }) =>
    runtime.servers.mute(param("id"), { ...finding, until: Date.now() + minutes * MINUTE }),
);
