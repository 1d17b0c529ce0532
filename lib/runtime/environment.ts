import { resolve } from "node:path";
import envPaths from "env-paths";
import { z } from "zod";
import { MAX_PASSWORD_LENGTH } from "#lib/model/credentials.ts";
import { validate } from "#lib/model/errors.ts";

const environmentSchema = z.object({
  POOLGLASS_DATA_DIR: z.string().default(envPaths("poolglass", { suffix: "" }).data),
  POOLGLASS_SERVERS: z.string().default(""),
  POOLGLASS_ADMIN_PASSWORD: z.string().max(MAX_PASSWORD_LENGTH).optional(),
  POOLGLASS_API_TOKEN: z.string().min(32, "must have at least 32 characters").optional(),
  POOLGLASS_SECRET: z.string().optional(),
  POOLGLASS_PUBLIC_URL: z
    .url({ protocol: /^https?$/, error: "must be an address such as https://poolglass.example.com" })
    .optional(),
});

export type Config = ReturnType<typeof readConfig>;

export function readConfig(environment: NodeJS.ProcessEnv) {
  // Compose files and unit files often leave a variable set but empty.
  const given = validate(
    environmentSchema,
    Object.fromEntries(Object.entries(environment).filter(([, value]) => value)),
  );
  return {
    dataDirectory: resolve(given.POOLGLASS_DATA_DIR),
    servers: given.POOLGLASS_SERVERS.split(/\s+/).filter(Boolean),
    adminPassword: given.POOLGLASS_ADMIN_PASSWORD,
    apiToken: given.POOLGLASS_API_TOKEN,
    secret: given.POOLGLASS_SECRET,
    publicUrl: given.POOLGLASS_PUBLIC_URL?.replace(/\/+$/, ""),
  };
}
