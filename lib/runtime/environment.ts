import { resolve } from "node:path";
import envPaths from "env-paths";
import * as z from "zod";
import type { OidcConfig } from "#lib/auth/oidc.ts";
import { MAX_PASSWORD_LENGTH } from "#lib/model/credentials.ts";
import { UserError, validate } from "#lib/model/errors.ts";

const words = z
  .string()
  .default("")
  .transform((text) => text.split(/\s+/).filter(Boolean));

const environmentSchema = z.object({
  POOLGLASS_DATA_DIR: z.string().default(envPaths("poolglass", { suffix: "" }).data),
  POOLGLASS_CONFIG: z.string().optional(),
  POOLGLASS_SERVERS: words,
  POOLGLASS_ADMIN_PASSWORD: z.string().max(MAX_PASSWORD_LENGTH).optional(),
  POOLGLASS_API_TOKEN: z.string().min(32, "must have at least 32 characters").optional(),
  POOLGLASS_SECRET: z.string().optional(),
  POOLGLASS_PUBLIC_URL: z
    .url({ protocol: /^https?$/, error: "must be an address such as https://poolglass.example.com" })
    .optional(),
  POOLGLASS_OIDC_ISSUER: z.url({ protocol: /^https?$/ }).optional(),
  POOLGLASS_OIDC_CLIENT_ID: z.string().optional(),
  POOLGLASS_OIDC_CLIENT_SECRET: z.string().optional(),
  POOLGLASS_OIDC_ADMINS: words,
  POOLGLASS_OIDC_VIEWERS: words,
});

function oidcOf(given: z.infer<typeof environmentSchema>): OidcConfig | undefined {
  const {
    POOLGLASS_OIDC_ISSUER: issuer,
    POOLGLASS_OIDC_CLIENT_ID: clientId,
    POOLGLASS_OIDC_ADMINS: admins,
    POOLGLASS_OIDC_VIEWERS: viewers,
  } = given;
  if (!issuer) return undefined;
  if (!clientId || admins.length + viewers.length === 0) {
    throw new UserError(
      "invalid_input",
      "POOLGLASS_OIDC_ISSUER needs POOLGLASS_OIDC_CLIENT_ID, and POOLGLASS_OIDC_ADMINS or POOLGLASS_OIDC_VIEWERS to say who may sign in.",
    );
  }
  return { issuer, clientId, clientSecret: given.POOLGLASS_OIDC_CLIENT_SECRET, admins, viewers };
}

export type Config = ReturnType<typeof readConfig>;

export function readConfig(environment: NodeJS.ProcessEnv) {
  // Compose files and unit files often leave a variable set but empty.
  const given = validate(
    environmentSchema,
    Object.fromEntries(Object.entries(environment).filter(([, value]) => value)),
  );
  return {
    dataDirectory: resolve(given.POOLGLASS_DATA_DIR),
    file: given.POOLGLASS_CONFIG,
    servers: given.POOLGLASS_SERVERS,
    adminPassword: given.POOLGLASS_ADMIN_PASSWORD,
    apiToken: given.POOLGLASS_API_TOKEN,
    oidc: oidcOf(given),
    secret: given.POOLGLASS_SECRET,
    publicUrl: given.POOLGLASS_PUBLIC_URL?.replace(/\/+$/, ""),
  };
}
