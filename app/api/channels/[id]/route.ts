import { route } from "#app/api/handler.ts";

export const DELETE = route({ audit: (_, { name }) => `Removed the channel ${name}.` }, ({ runtime, param }) =>
  runtime.channels.remove(param("id")),
);
