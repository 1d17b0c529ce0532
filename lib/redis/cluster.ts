import { maxBy, sumOf } from "#lib/model/math.ts";
import type { Target } from "#lib/model/server.ts";
import { countSlots, type Member, type Topology } from "#lib/model/topology.ts";
import { splitAddress } from "#lib/replies/address.ts";
import { reachable } from "./announced.ts";

export const NODES_HIDDEN =
  "This is one node of a cluster that does not allow CLUSTER NODES, so the others cannot be found: grant this user +cluster|nodes.";

function memberOf(line: string, target: Target): Member | [] {
  const [id = "", addresses = "", flagText = "", primaryId = "-", ...rest] = line.trim().split(" ");
  const flags = flagText.split(",");
  if (!flagText || flags.includes("handshake") || flags.includes("noaddr")) return [];
  const [ports = "", hostname] = addresses.split(",");
  const { host, port } = splitAddress(ports.replace(/@.*/, ""));
  return {
    id,
    // A node that has met no other does not know its own address.
    endpoint: host
      ? reachable(target, { host: (target.tls && hostname) || host, port })
      : { host: target.host, port: target.port },
    primaryId: primaryId === "-" ? null : primaryId,
    // A slot in brackets is on its way, and still listed with its owner.
    slots: rest.slice(4).flatMap((range): Member["slots"] => {
      const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(range) ?? [];
      return first ? [[Number(first), Number(last)]] : [];
    }),
    isEntry: flags.includes("myself"),
  };
}

/** From some nodes' CLUSTER NODES. The fullest view counts, since a node that was removed knows only itself. */
export function clusterOf(replies: string[], target: Target): Topology {
  const views = replies.map((reply) => reply.split("\n").flatMap((line) => memberOf(line, target)));
  const members = maxBy(views, (view) => sumOf(view, countSlots) + view.length) ?? [];
  return {
    kind: "cluster",
    members: members.sort((a, b) =>
      (a.endpoint.host + a.endpoint.port).localeCompare(b.endpoint.host + b.endpoint.port),
    ),
  };
}
