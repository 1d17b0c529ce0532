import { route } from "#app/api/handler.ts";
import { settingsSchema } from "#lib/model/settings.ts";

export const GET = route({}, ({ runtime }) => runtime.settings.read());

export const PATCH = route({ body: settingsSchema.partial() }, ({ runtime, body }) => runtime.settings.change(body));
