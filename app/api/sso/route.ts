import { NextResponse } from "next/server";
import * as z from "zod";
import { originOf, route } from "#app/api/handler.ts";
import { backToSignIn, FLOW_COOKIE } from "./flow.ts";

export const GET = route(
  { public: true, query: z.object({ next: z.string().max(1000).default("/") }) },
  ({ runtime, request, query }) => {
    const origin = originOf(request);
    const wanted = URL.parse(query.next, origin);
    const destination = wanted?.origin === new URL(origin).origin ? wanted.href : origin;
    return runtime.auth.beginSso(`${origin}/api/sso/callback`, destination).then(({ url, flow }) => {
      const response = NextResponse.redirect(url);
      response.cookies.set({ ...FLOW_COOKIE, value: flow, secure: origin.startsWith("https:") });
      return response;
    }, backToSignIn);
  },
);
