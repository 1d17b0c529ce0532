import * as z from "zod";
import { route } from "#app/api/handler.ts";
import { name, time } from "#app/api/schemas.ts";

export const GET = route({}, async ({ runtime }) => ({ incidents: await runtime.incidents.list() }));

const body = z
  .object({ serverId: z.string(), node: z.int().optional(), from: time, to: time, title: name })
  .refine(({ from, to }) => from < to, "from must be before to");

export const POST = route({ body }, async ({ runtime: { servers, incidents }, body: { serverId, node, ...draft } }) => {
  const nodeId = await incidents.mostTroubled(await servers.nodeIdsOf(serverId, node), draft);
  return { id: await incidents.save({ ...draft, ...(await servers.node(serverId, nodeId)) }) };
});
