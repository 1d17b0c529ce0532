import { prismaAdapter } from "better-auth/adapters/prisma";
import { betterAuth } from "better-auth/minimal";
import { username as usernamePlugin } from "better-auth/plugins/username";
import { MAX_PASSWORD_LENGTH } from "#lib/model/credentials.ts";
import { usernameSchema } from "#lib/model/team.ts";
import { DAY, SECOND } from "#lib/model/time.ts";
import type { Database } from "#lib/store/database.ts";
import type { Secrets } from "./secret.ts";
import { ssoSession } from "./sso-session.ts";

const SESSION_MS = 30 * DAY;

/** The auth library, set up to keep sessions and their cookies. */
export const createSessions = (db: Database, secrets: Secrets, publicUrl: string | undefined) =>
  betterAuth({
    database: prismaAdapter(db.forAuth, { provider: "sqlite" }),
    secret: secrets.keyFor("sessions"),
    // The library's own routes are not served, so it builds no links.
    baseURL: "http://localhost",
    emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: MAX_PASSWORD_LENGTH },
    user: { additionalFields: { role: { type: "string", input: false } } },
    // Pages cannot set cookies, so a session is not extended.
    session: { expiresIn: SESSION_MS / SECOND, disableSessionRefresh: true },
    advanced: {
      // Browsers share cookies between ports, and a demo should not sign its user out of the real install.
      cookiePrefix: `poolglass-${secrets.keyFor("cookie name").slice(0, 6)}`,
      useSecureCookies: publicUrl?.startsWith("https:") ?? false,
    },
    plugins: [
      usernamePlugin({
        minUsernameLength: 1,
        maxUsernameLength: 64,
        usernameValidator: (name) => usernameSchema.safeParse(name).success,
      }),
      ssoSession,
    ],
    telemetry: { enabled: false },
    logger: { disabled: true },
  }).api;
