import type { BetterAuthPlugin } from "better-auth";
import { createAuthEndpoint } from "better-auth/api";
import { setSessionCookie } from "better-auth/cookies";
import * as z from "zod";

/** Lets the server start a session for a user whom an identity provider has vouched for. It has no route. */
export const ssoSession = {
  id: "sso-session",
  endpoints: {
    startSsoSession: createAuthEndpoint.serverOnly(
      { method: "POST", body: z.object({ userId: z.string() }) },
      async (call) => {
        const { internalAdapter } = call.context;
        const user = await internalAdapter.findUserById(call.body.userId);
        if (user) await setSessionCookie(call, { user, session: await internalAdapter.createSession(user.id) });
        return {};
      },
    ),
  },
} satisfies BetterAuthPlugin;
