import { type NextRequest, NextResponse } from "next/server";
import { runtime } from "#lib/runtime/handle.ts";

const OPEN_PAGES = /^\/(sign-in$|setup\/|share\/)/;

/** Only this response's own scripts run, and nothing is loaded from or sent to another host. */
const policyWith = (nonce: string) =>
  [
    "default-src 'none'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'`,
    `style-src 'self' 'nonce-${nonce}'`,
    // Charts place their parts by attribute.
    "style-src-attr 'unsafe-inline'",
    ...["img-src", "connect-src", "worker-src", "form-action"].map((directive) => `${directive} 'self'`),
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join("; ");

/** Closes every page, present and future, but the open ones. API routes and /metrics guard themselves. */
export async function proxy(request: NextRequest) {
  const { pathname, search } = request.nextUrl;
  if (!OPEN_PAGES.test(pathname) && !(await runtime().auth.actorOf(request.headers))) {
    const back = pathname === "/" ? "" : `?${new URLSearchParams({ next: pathname + search })}`;
    return NextResponse.redirect(new URL(`/sign-in${back}`, request.url));
  }
  // Next.js takes the nonce for its scripts from the request.
  const headers = { "content-security-policy": policyWith(btoa(crypto.randomUUID())) };
  const forwarded = new Headers(request.headers);
  forwarded.set("content-security-policy", headers["content-security-policy"]);
  return NextResponse.next({ headers, request: { headers: forwarded } });
}

export const config = { matcher: "/((?!api/|api$|metrics$|_next/static/|icon\\.svg$).*)" };
