import { addressOf } from "#lib/model/client.ts";
import type { Info } from "#lib/model/info.ts";
import type { Lazyfree } from "#lib/model/keys.ts";
import type { Target } from "#lib/model/server.ts";
import { reachable, targetAt } from "#lib/redis/announced.ts";
import type { Connection } from "#lib/redis/connection.ts";
import { visit } from "#lib/redis/probe.ts";
import { readLazyfree, replicasOf } from "./node-facts.ts";

/** An unreachable one costs seconds. */
const MOST_TRIED = 2;

/** Which node a scan reads. `lazyfree` is the primary's, where a replica is read in its place. */
export type ScanSource = { target: Target; note?: string; lazyfree?: Lazyfree };

/** Behind NAT an announced address may lead to some other Redis, which the replication id shows. */
const isInStep = (replica: Info, primary: Info) =>
  replica.master_link_status === "up" && replica.loading !== "1" && replica.master_replid === primary.master_replid;

/** A healthy replica of the node where there is one, since a scan then costs the primary nothing. */
export async function chooseSource(connection: Connection, target: Target, info: Info): Promise<ScanSource> {
  const problems: string[] = [];
  for (const announced of replicasOf(info).slice(0, MOST_TRIED)) {
    const replica = targetAt(target, reachable(target, announced));
    const problem = await visit(replica, async (_, own) =>
      isInStep(own, info) ? null : `${addressOf(replica)} is not in step with it.`,
    ).catch((error: Error) => error.message);
    if (problem === null) {
      const note = `Read from the replica ${addressOf(replica)}, in place of its primary ${addressOf(target)}.`;
      return { target: replica, note, lazyfree: await readLazyfree(connection) };
    }
    problems.push(problem);
  }
  return { target, ...(problems[0] && { note: `Read from the primary, as no replica could be used: ${problems[0]}` }) };
}
