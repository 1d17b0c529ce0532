import { isUserError } from "#lib/model/errors.ts";
import { runtime } from "#lib/runtime/handle.ts";

export const FLOW_COOKIE = {
  name: "poolglass-sso",
  path: "/api/sso",
  httpOnly: true,
  sameSite: "lax",
  maxAge: 600,
} as const;

/** A browser is here by navigation, so a failure goes to the sign-in page and not into JSON. */
export function backToSignIn(error: unknown): Response {
  if (!isUserError(error)) throw error;
  if (error.code !== "forbidden") runtime().log.warn({ cause: error.message }, "Single sign-on failed.");
  return new Response(null, {
    status: 303,
    headers: { location: `/sign-in?sso=${error.code === "forbidden" ? "denied" : "failed"}` },
  });
}
