import { route } from "#app/api/handler.ts";
import { parseRef } from "#lib/model/topology.ts";

export const GET = route({}, ({ runtime, param }) => runtime.poolUsage.describeToken(parseRef(param("id")).serverId));

export const POST = route({}, ({ runtime, param }) => runtime.poolUsage.issueToken(parseRef(param("id")).serverId));

export const DELETE = route({}, ({ runtime, param }) => runtime.poolUsage.revokeToken(parseRef(param("id")).serverId));
