import { route } from "#app/api/handler.ts";

export const DELETE = route({ audit: (_, { name }) => `Revoked the token ${name}.` }, ({ runtime, param }) =>
  runtime.team.revokeToken(param("id")),
);
