import { respond, route } from "#app/api/handler.ts";

export const POST = route({ role: "viewer", audit: null }, async ({ runtime, request }) =>
  respond({}, { headers: await runtime.auth.signOut(request.headers) }),
);
