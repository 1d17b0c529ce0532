import { UserError } from "#lib/model/errors.ts";
import type { Role } from "#lib/model/team.ts";

/** `admins` and `viewers` hold email addresses, `@domain`s, `group:name`s or `*`. */
export type OidcConfig = {
  issuer: string;
  clientId: string;
  clientSecret: string | undefined;
  admins: string[];
  viewers: string[];
};

/** What must be remembered while the browser is away. */
export type OidcFlow = { state: string; nonce: string; verifier: string; redirectUri: string };

type Claims = Record<string, unknown>;

/** A provider such as Google vouches for anybody, so only those on a list come in. */
export function roleFor(
  { email, email_verified, groups }: Claims,
  { admins, viewers }: Pick<OidcConfig, "admins" | "viewers">,
): Role | null {
  const address = email_verified === true && typeof email === "string" ? email.toLowerCase() : "";
  const names = ["*", ...(address ? [address, address.slice(address.lastIndexOf("@"))] : [])];
  const memberships = Array.isArray(groups) ? groups.map((group) => `group:${group}`) : [];
  const isOn = (list: string[]) =>
    list.some((entry) =>
      entry.startsWith("group:") ? memberships.includes(entry) : names.includes(entry.toLowerCase()),
    );
  return isOn(admins) ? "admin" : isOn(viewers) ? "viewer" : null;
}

function failed(error: Error & { error?: string }): never {
  throw new UserError("unauthorized", `Single sign-on failed: ${error.error ?? error.message}.`);
}

/** The authorisation code flow, with PKCE. The provider is asked afresh each time, so it may be down at start-up. */
export function createOidc(config: OidcConfig) {
  async function connect() {
    const client = await import("openid-client");
    const issuer = new URL(config.issuer);
    const execute = issuer.protocol === "http:" ? [client.allowInsecureRequests] : [];
    const authentication = config.clientSecret ? client.ClientSecretBasic(config.clientSecret) : client.None();
    return {
      client,
      provider: await client
        .discovery(issuer, config.clientId, undefined, authentication, { execute, timeout: 10 })
        .catch(failed),
    };
  }

  return {
    async begin(redirectUri: string): Promise<{ url: string; flow: OidcFlow }> {
      const { client, provider } = await connect();
      const flow = {
        state: client.randomState(),
        nonce: client.randomNonce(),
        verifier: client.randomPKCECodeVerifier(),
        redirectUri,
      };
      const usesGroups = [...config.admins, ...config.viewers].some((entry) => entry.startsWith("group:"));
      const { href } = client.buildAuthorizationUrl(provider, {
        redirect_uri: redirectUri,
        // Some providers refuse a scope that they do not know.
        scope: `openid email profile${usesGroups && provider.serverMetadata().scopes_supported?.includes("groups") ? " groups" : ""}`,
        state: flow.state,
        nonce: flow.nonce,
        code_challenge: await client.calculatePKCECodeChallenge(flow.verifier),
        code_challenge_method: "S256",
      });
      return { url: href, flow };
    },

    /** `search` is the query that the provider sent the browser back with. */
    async finish({ state, nonce, verifier, redirectUri }: OidcFlow, search: string) {
      const { client, provider } = await connect();
      const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
      const tokens = await client.authorizationCodeGrant(provider, new URL(redirectUri + search), checks).catch(failed);
      const { sub = "", ...identity } = tokens.claims() ?? {};
      const profile = provider.serverMetadata().userinfo_endpoint
        ? await client.fetchUserInfo(provider, tokens.access_token, sub).catch(failed)
        : {};
      const claims: Claims = { ...identity, ...profile };
      return {
        subject: `${config.issuer} ${sub}`,
        name: String(claims.email ?? claims.preferred_username ?? sub),
        role: roleFor(claims, config),
      };
    },
  };
}
