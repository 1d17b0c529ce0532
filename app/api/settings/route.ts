import { route } from "#app/api/handler.ts";
import { describeChanges } from "#app/api/schemas.ts";
import { settingsSchema } from "#lib/model/settings.ts";

export const GET = route({}, ({ runtime }) => runtime.settings.read());

export const PATCH = route(
  { body: settingsSchema.partial(), audit: ({ body }) => `Set ${describeChanges(body)}.` },
  ({ runtime, body }) => runtime.settings.change(body),
);
