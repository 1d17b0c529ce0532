import { route } from "#app/api/handler.ts";

export const DELETE = route({ audit: (_, { name }) => `Withdrew the invitation of ${name}.` }, ({ runtime, param }) =>
  runtime.team.withdraw(param("id")),
);
