import { route } from "#app/api/handler.ts";
import { nodeQuery } from "#app/api/schemas.ts";
import { parseRef } from "#lib/model/topology.ts";

/** The runtime audits a kill itself, before it happens. */
export const POST = route({ query: nodeQuery, audit: null }, ({ runtime, actor, param, query }) => {
  const { serverId, nodeId } = parseRef(param("id"));
  return runtime.kills.confirm(actor.name, serverId, query.node ?? nodeId, param("previewId"));
});
