import { isAPIError } from "better-auth/api";
import { constantTimeEqual, hashPassword, verifyPassword } from "better-auth/crypto";
import { found, UserError } from "#lib/model/errors.ts";
import type { Actor, Role } from "#lib/model/team.ts";
import { audit } from "#lib/store/audit.ts";
import type { Database } from "#lib/store/database.ts";
import { findGrant } from "#lib/store/grants.ts";
import { newSecret } from "#lib/store/ids.ts";
import {
  acceptInvitation,
  findPasswordHash,
  findUser,
  hasUsers,
  savePasswordHash,
  saveSsoUser,
} from "#lib/store/users.ts";
import { createAttemptLimit } from "./attempts.ts";
import { bearerTokenIn } from "./bearer.ts";
import { isCrossSite } from "./cross-site.ts";
import { createOidc, type OidcConfig } from "./oidc.ts";
import type { Secrets } from "./secret.ts";
import { createSessions } from "./sessions.ts";

const ADMIN = "admin";

type Options = Record<"adminPassword" | "apiToken" | "publicUrl", string | undefined> & {
  oidc: OidcConfig | undefined;
};

/** Methods that sign in or out return the headers that set the cookie. */
export async function createAuth(
  db: Database,
  secrets: Secrets,
  { adminPassword, apiToken, publicUrl, oidc: oidcConfig }: Options,
) {
  const api = createSessions(db, secrets, publicUrl);
  const limited = createAttemptLimit();
  const oidc = oidcConfig && createOidc(oidcConfig);
  const setPassword = async (username: string, password: string, role?: Role) =>
    savePasswordHash(db, username, await hashPassword(password), role);

  async function hasPassword(username: string, password: string): Promise<boolean> {
    const hash = await findPasswordHash(db, username);
    return hash !== null && verifyPassword({ hash, password });
  }

  if (adminPassword && !((await hasPassword(ADMIN, adminPassword)) && (await findUser(db, ADMIN))?.role === "admin")) {
    await setPassword(ADMIN, adminPassword, "admin");
  }
  let setupToken = (await hasUsers(db)) ? null : newSecret();
  const isSetupToken = (token: string) => setupToken !== null && constantTimeEqual(token, setupToken);

  async function startSession(username: string, password: string): Promise<Headers> {
    try {
      return (await api.signInUsername({ body: { username, password }, returnHeaders: true })).headers;
    } catch (error) {
      throw isAPIError(error) && error.statusCode < 500
        ? new UserError("unauthorized", "The user name or the password is wrong.")
        : error;
    }
  }

  async function claimInstall(token: string, password: string): Promise<string> {
    setupToken = null;
    await setPassword(ADMIN, password, "admin").catch((error) => {
      setupToken = token;
      throw error;
    });
    return ADMIN;
  }

  async function join(token: string, password: string): Promise<string> {
    const invitation = await findGrant(db, "invitation", token);
    if (!invitation) throw new UserError("unauthorized", "This link is wrong, has expired or has been used.");
    await acceptInvitation(db, invitation.id, await hashPassword(password));
    await audit(db, {
      actor: invitation.name,
      action: "team",
      serverId: null,
      detail: `Joined as ${invitation.role}.`,
    });
    return invitation.name;
  }

  return {
    /** Null once the install has been claimed. */
    get setupToken() {
      return setupToken;
    },
    hasSso: Boolean(oidc),

    isCrossSite: (headers: Headers) => isCrossSite(headers, publicUrl),

    /** Null for a stranger. */
    async actorOf(headers: Headers): Promise<Actor | null> {
      const bearer = bearerTokenIn(headers);
      if (bearer && apiToken && constantTimeEqual(bearer, apiToken)) return { name: "API token", role: "admin" };
      const token = bearer && (await findGrant(db, "token", bearer));
      if (token) return { name: `token ${token.name}`, role: token.role };
      const user = (await api.getSession({ headers }))?.user;
      return user
        ? { name: user.name, role: user.role as Role, ...(user.username && { username: user.username }) }
        : null;
    },

    signIn: (headers: Headers, username: string, password: string) =>
      limited(headers, () => startSession(username, password)),

    signOut: async (headers: Headers) => (await api.signOut({ headers, returnHeaders: true })).headers,

    /** The user name that a set-up link or an invitation is for, or null. */
    invitee: async (token: string) =>
      isSetupToken(token) ? ADMIN : ((await findGrant(db, "invitation", token))?.name ?? null),

    setUp: (headers: Headers, token: string, password: string) =>
      limited(headers, async () =>
        startSession(await (isSetupToken(token) ? claimInstall : join)(token, password), password),
      ),

    /** Ends the user's other sessions. */
    changePassword: (headers: Headers, { username }: Actor, current: string, password: string) =>
      limited(headers, async () => {
        if (!username || !(await hasPassword(username, current)))
          throw new UserError("invalid_input", "The current password is wrong.");
        await setPassword(username, password);
        return startSession(username, password);
      }),

    /** `flow` goes in a cookie until the browser is back. */
    async beginSso(redirectUri: string, destination: string) {
      const { url, flow } = await found(oidc, "single sign-on provider").begin(redirectUri);
      return { url, flow: await secrets.encrypt(JSON.stringify({ ...flow, destination })) };
    },

    async finishSso(sealedFlow: string, search: string): Promise<{ headers: Headers; destination: string }> {
      const json = await secrets
        .decrypt(sealedFlow)
        .catch(() => Promise.reject(new UserError("unauthorized", "That sign-in has expired.")));
      const { destination, ...flow } = JSON.parse(json);
      const { subject, name, role } = await found(oidc, "single sign-on provider").finish(flow, search);
      if (!role) throw new UserError("forbidden", `${name} is not among this install's admins or viewers.`);
      const body = { userId: await saveSsoUser(db, subject, name, role) };
      return { headers: (await api.startSsoSession({ body, returnHeaders: true })).headers, destination };
    },
  };
}
