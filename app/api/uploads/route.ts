import * as z from "zod";
import { route } from "#app/api/handler.ts";
import { name } from "#app/api/schemas.ts";

const body = z.object({ name, serverId: z.string().optional(), node: z.int().optional() });

export const POST = route({ body }, async ({ runtime, body: { name, serverId, node } }) => {
  const nodeId = serverId === undefined ? null : (await runtime.servers.node(serverId, node)).nodeId;
  return { id: await runtime.keys.uploads.start(name, nodeId) };
});
