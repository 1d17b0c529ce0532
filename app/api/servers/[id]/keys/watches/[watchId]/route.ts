import { route } from "#app/api/handler.ts";
import { watchRule } from "#app/api/key-schemas.ts";
import { nodeQuery } from "#app/api/schemas.ts";

export const PATCH = route({ query: nodeQuery, body: watchRule }, async ({ runtime, param, query, body }) => {
  for (const { nodeId, id } of await runtime.clusters.keys.copiesOf(param("id"), query.node, param("watchId")))
    await runtime.keys.changeWatch(nodeId, id, body);
});

export const DELETE = route({ query: nodeQuery }, async ({ runtime, param, query }) => {
  for (const { nodeId, id } of await runtime.clusters.keys.copiesOf(param("id"), query.node, param("watchId")))
    await runtime.keys.unwatch(nodeId, id);
});
