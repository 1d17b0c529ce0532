import { leadOf } from "#lib/findings/account.ts";
import type { ClientMoment } from "#lib/model/incident.ts";
import { maxBy } from "#lib/model/math.ts";
import { MINUTE, type TimeRange } from "#lib/model/time.ts";
import { splitAddress } from "#lib/replies/address.ts";
import { momentsIn, readClientList } from "#lib/store/client-lists.ts";
import type { Database } from "#lib/store/database.ts";
import { createIncident, type NewIncident } from "#lib/store/incidents.ts";
import { listNodes, serverOfNode } from "#lib/store/servers.ts";
import { withBigKeys } from "./big-keys.ts";
import { troubleOn } from "./other-nodes.ts";
import { readRecording } from "./recording.ts";

/** Half an hour at a point a second. */
const MAX_POINTS = 2000;
const MAX_CLIENT_LISTS = 24;

/** A range too short to hold a client list borrows the one before it, if that is no older than this. */
const BORROWED_LIST_MS = 61 * MINUTE;

export type IncidentDraft = TimeRange & Pick<NewIncident, "title" | "serverName" | "automatic"> & { nodeId: number };

/** Spread over the range; from each stretch, the list with the most connections. */
function chooseMoments(moments: ClientMoment[]): ClientMoment[] {
  const stretches = Map.groupBy(moments, (_, index) => Math.floor((index * MAX_CLIENT_LISTS) / moments.length));
  return [...stretches.values()].flatMap((stretch) => maxBy(stretch, ({ count }) => count) ?? []);
}

/** Copies a range of a node's history into an incident, and returns its id. */
export async function freezeIncident(db: Database, { nodeId, ...heading }: IncidentDraft): Promise<string> {
  const { from, to } = heading;
  const { findings, ...history } = await readRecording(
    db,
    nodeId,
    { from, to },
    MAX_POINTS,
    heading.automatic?.signature,
  );

  let moments = await momentsIn(db, nodeId, { from, to });
  if (moments.length === 0) moments = (await momentsIn(db, nodeId, { from: from - BORROWED_LIST_MS, to })).slice(-1);
  const lists = await Array.fromAsync(chooseMoments(moments), ({ at }) => readClientList(db, nodeId, at));
  // Retention may have taken a list meanwhile, and its neighbour would then come twice.
  const clientLists = lists.filter((list) => list !== null).filter(({ at }, index, all) => at !== all[index - 1]?.at);
  const all = await withBigKeys(db, nodeId, heading, findings);
  const lead = leadOf(all, heading, heading.automatic?.signature);
  const server = await serverOfNode(db, nodeId);
  const nodes = server ? await listNodes(db, server.id) : [];
  const others = nodes.filter(({ id, leftAt }) => id !== nodeId && (leftAt ?? from) >= from);
  const elsewhere = await troubleOn(db, others, { from, to }, all);
  const addresses = nodes.flatMap(({ address, announced }) => [address, announced ?? address]);
  return createIncident(db, {
    ...heading,
    findings: [...all.toSorted((a, b) => Number(b === lead) - Number(a === lead)), ...elsewhere.findings],
    hostNames: [...new Set([server?.host ?? [], addresses.map((address) => splitAddress(address).host)].flat())],
    history: { ...history, events: [...history.events, ...elsewhere.events].sort((a, b) => b.at - a.at) },
    clientLists,
  });
}
