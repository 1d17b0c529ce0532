import { type NextRequest, NextResponse } from "next/server";
import { runtime } from "#lib/runtime/handle.ts";

/** Closes every page, present and future, but those that the matcher leaves out. API routes guard themselves. */
export async function proxy(request: NextRequest) {
  if (await runtime().auth.actorOf(request.headers)) return NextResponse.next();
  const { pathname, search } = request.nextUrl;
  const back = pathname === "/" ? "" : `?${new URLSearchParams({ next: pathname + search })}`;
  return NextResponse.redirect(new URL(`/sign-in${back}`, request.url));
}

export const config = { matcher: "/((?!api/|api$|_next/static/|share/|setup/|sign-in$|icon\\.svg$).*)" };
