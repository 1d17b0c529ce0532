import { randomBytes } from "node:crypto";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { isAPIError } from "better-auth/api";
import { constantTimeEqual, hashPassword, verifyPassword } from "better-auth/crypto";
import { betterAuth } from "better-auth/minimal";
import { username as usernamePlugin } from "better-auth/plugins/username";
import { MAX_PASSWORD_LENGTH } from "#lib/model/credentials.ts";
import { UserError } from "#lib/model/errors.ts";
import { DAY, SECOND } from "#lib/model/time.ts";
import type { Database } from "#lib/store/database.ts";
import { findPasswordHash, savePasswordHash } from "#lib/store/users.ts";
import { createAttemptLimit } from "./attempts.ts";
import { isCrossSite } from "./cross-site.ts";
import type { Secrets } from "./secret.ts";

const ADMIN = "admin";
const SESSION_MS = 30 * DAY;

type Options = { adminPassword?: string | undefined; apiToken?: string | undefined; publicUrl?: string | undefined };

/** Methods that sign in or out return the headers that set the cookie. */
export async function createAuth(db: Database, secrets: Secrets, { adminPassword, apiToken, publicUrl }: Options) {
  const { api } = betterAuth({
    database: prismaAdapter(db.forAuth, { provider: "sqlite" }),
    secret: secrets.keyFor("sessions"),
    // The library's own routes are not served, so it builds no links.
    baseURL: "http://localhost",
    emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: MAX_PASSWORD_LENGTH },
    // Pages cannot set cookies, so a session is not extended.
    session: { expiresIn: SESSION_MS / SECOND, disableSessionRefresh: true },
    advanced: {
      // Browsers share cookies between ports, and a demo should not sign its user out of the real install.
      cookiePrefix: `poolglass-${secrets.keyFor("cookie name").slice(0, 6)}`,
      useSecureCookies: publicUrl?.startsWith("https:") ?? false,
    },
    plugins: [usernamePlugin()],
    telemetry: { enabled: false },
    logger: { disabled: true },
  });
  const limited = createAttemptLimit();
  const setPassword = async (password: string) => savePasswordHash(db, ADMIN, await hashPassword(password));

  const hash = await findPasswordHash(db, ADMIN);
  if (adminPassword && !(hash && (await verifyPassword({ hash, password: adminPassword }))))
    await setPassword(adminPassword);
  let setupToken = hash || adminPassword ? null : randomBytes(24).toString("base64url");

  async function startSession(username: string, password: string): Promise<Headers> {
    try {
      return (await api.signInUsername({ body: { username, password }, returnHeaders: true })).headers;
    } catch (error) {
      throw isAPIError(error) && error.statusCode < 500
        ? new UserError("unauthorized", "The user name or the password is wrong.")
        : error;
    }
  }

  const isSetupToken = (token: string) => setupToken !== null && constantTimeEqual(token, setupToken);

  return {
    /** Null once the install has been claimed. */
    get setupToken() {
      return setupToken;
    },
    isSetupToken,

    isCrossSite: (headers: Headers) => isCrossSite(headers, publicUrl),

    /** Who is asking, by the name that the audit log gives them. Null for a stranger. */
    async actorOf(headers: Headers): Promise<string | null> {
      const bearer = /^Bearer +(.+)$/i.exec(headers.get("authorization") ?? "")?.[1];
      if (bearer && apiToken && constantTimeEqual(bearer, apiToken)) return "API token";
      return (await api.getSession({ headers }))?.user.name ?? null;
    },

    signIn: (headers: Headers, username: string, password: string) =>
      limited(headers, () => startSession(username, password)),

    signOut: async (headers: Headers) => (await api.signOut({ headers, returnHeaders: true })).headers,

    setUp: (headers: Headers, token: string, password: string) =>
      limited(headers, async () => {
        if (!isSetupToken(token)) throw new UserError("unauthorized", "This set-up link is wrong, or has been used.");
        setupToken = null;
        await setPassword(password).catch((error) => {
          setupToken = token;
          throw error;
        });
        return startSession(ADMIN, password);
      }),
  };
}
