import { cookies } from "next/headers";
import { NextResponse } from "next/server";
import { route } from "#app/api/handler.ts";
import { backToSignIn, FLOW_COOKIE } from "#app/api/sso/flow.ts";

export const GET = route({ public: true }, async ({ runtime, request }) => {
  const flow = (await cookies()).get(FLOW_COOKIE.name)?.value ?? "";
  return runtime.auth
    .finishSso(flow, new URL(request.url).search)
    .then(({ headers, destination }) => NextResponse.redirect(destination, { headers }), backToSignIn);
});
