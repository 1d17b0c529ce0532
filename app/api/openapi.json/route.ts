import { originOf, route } from "#app/api/handler.ts";
import { describeApi, type RouteModule } from "#app/api/openapi.ts";

// Found by the bundler, so that a new route is described without being listed anywhere.
const modules = import.meta.glob<RouteModule>("/app/**/route.ts");

export const GET = route({}, async ({ request }) => {
  const routes = await Array.fromAsync(Object.entries(modules), async ([file, load]) => ({
    folder: file.slice("/app".length, -"/route.ts".length),
    handlers: await load(),
  }));
  return describeApi(routes, originOf(request));
});
