import { describeFilter } from "#lib/connections/filter.ts";
import type { ClientFilter } from "#lib/model/client-filter.ts";
import { UserError } from "#lib/model/errors.ts";
import { formatCount } from "#lib/model/format.ts";
import { describeKill, type KillResult } from "#lib/model/kill.ts";
import { parseRef } from "#lib/model/topology.ts";
import { audit } from "#lib/store/audit.ts";
import type { Database } from "#lib/store/database.ts";
import type { Servers } from "./servers.ts";
import type { Threads } from "./threads.ts";

export function createKills(db: Database, servers: Servers, { collector }: Threads) {
  async function permitted(ref: string, node?: number): Promise<number> {
    if (!(await servers.status(ref)).options.allowKill) {
      throw new UserError(
        "forbidden",
        "Killing connections is off for this server. Allow it in the server's settings.",
      );
    }
    return (await servers.node(ref, node)).nodeId;
  }

  return {
    preview: async (ref: string, node: number | undefined, filter: ClientFilter) =>
      collector.previewKill(await permitted(ref, node), filter),

    async confirm(actor: string, ref: string, node: number | undefined, previewId: string): Promise<KillResult> {
      const nodeId = await permitted(ref, node);
      const { serverId } = parseRef(ref);
      const { filter, count } = await collector.describeKill(nodeId, previewId);
      // Written first, so that no kill goes unrecorded.
      await audit(db, {
        actor,
        serverId,
        action: "kill",
        detail: `Confirmed ${formatCount(count, "connection")}: ${describeFilter(filter)}.`,
      });
      const result = await collector.kill(nodeId, previewId);
      await audit(db, { actor, serverId, action: "kill", detail: describeKill(result) });
      return result;
    },
  };
}
