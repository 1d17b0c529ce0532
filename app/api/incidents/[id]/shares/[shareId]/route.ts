import { route } from "#app/api/handler.ts";

export const DELETE = route(
  { audit: ({ param }) => `Revoked a link to incident ${param("id")}.` },
  ({ runtime, param }) => runtime.incidents.revoke(param("id"), param("shareId")),
);
