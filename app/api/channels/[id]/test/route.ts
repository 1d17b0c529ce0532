import { originOf, route } from "#app/api/handler.ts";

export const POST = route({ audit: null }, ({ runtime, request, param }) =>
  runtime.channels.test(param("id"), originOf(request)),
);
