import { route } from "#app/api/handler.ts";

export const GET = route({}, ({ runtime, param }) => runtime.poolUsage.describeToken(param("id")));

export const POST = route({}, ({ runtime, param }) => runtime.poolUsage.issueToken(param("id")));

export const DELETE = route({}, ({ runtime, param }) => runtime.poolUsage.revokeToken(param("id")));
