import * as z from "zod";
import { route } from "#app/api/handler.ts";
import { name } from "#app/api/schemas.ts";

export const GET = route({}, ({ runtime }) => runtime.servers.fleet());

const text = z.string().max(65_536).optional();

/** `ca`, `cert` and `key` are PEM text, never paths. */
const body = z.object({
  url: z.string(),
  name: name.optional(),
  username: text,
  password: text,
  sentinelUsername: text,
  sentinelPassword: text,
  sni: text,
  map: text,
  ca: text,
  cert: text,
  key: text,
});

export const POST = route(
  { body, audit: (_, { name }) => `Added the server ${name}.` },
  ({ runtime, body: { url, name, ...options } }) => runtime.servers.add(url, name, options),
);
