"use client";

import { Card } from "#components/ui/card.tsx";
import { orDash } from "#components/ui/columns.ts";
import { Link } from "#components/ui/link.tsx";
import { Scroller } from "#components/ui/scroller.tsx";
import { StatusIcon } from "#components/ui/status.tsx";
import { Table } from "#components/ui/table.tsx";
import { headlineOf } from "#lib/findings/headline.ts";
import { formatBytes, formatNumber, formatPercent } from "#lib/model/format.ts";
import { refTo } from "#lib/model/topology.ts";
import { roleOf } from "./describe-nodes.ts";
import { useServer } from "./use-server.ts";

const FIGURES = [
  ["Memory", "usedMemory", formatBytes],
  ["Commands/s", "commandsPerSecond", formatNumber],
  ["New conns/s", "newConnectionsPerSecond", formatNumber],
  ["Connections", "connectedClients", formatNumber],
  ["maxclients", "maxClients", formatNumber],
  ["CPU", "cpuShare", formatPercent],
] as const;

/** Each primary, then its replicas. A node's link opens `page` for it. */
export function NodeTable({ page = "", hint }: { page?: string; hint?: string }) {
  const { server, serverId } = useServer();
  const nodes = server.nodes.toSorted(
    (a, b) => (a.replicaOf ?? a.id) - (b.replicaOf ?? b.id) || (b.slots ?? 0) - (a.slots ?? 0),
  );
  return (
    <Card title="Nodes" hint={hint}>
      <Scroller className="whitespace-nowrap">
        <Table label="Nodes" head={["Node", "Role", "Slots", ...FIGURES.map(([title]) => title)]}>
          {nodes.map((node) => (
            <tr key={node.id}>
              <th scope="row">
                <span className={`flex gap-2 ${node.replicaOf ? "pl-5" : ""}`}>
                  <StatusIcon tone={headlineOf({ ...server, nodes: [node] }).tone} />
                  <Link href={`/servers/${refTo(serverId, node.id)}${page}`}>{node.address}</Link>
                </span>
              </th>
              <td>{roleOf(node)}</td>
              <td>{node.slots ? formatNumber(node.slots) : "–"}</td>
              {FIGURES.map(([title, metric, format]) => (
                <td key={title}>{orDash(node.state.kind === "up" ? node.latest?.[metric] : null, format)}</td>
              ))}
            </tr>
          ))}
        </Table>
      </Scroller>
    </Card>
  );
}
