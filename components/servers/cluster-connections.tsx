"use client";

import { CLASSES } from "#components/connections/classes.tsx";
import { useApi } from "#components/ui/api.ts";
import { Card } from "#components/ui/card.tsx";
import { Link } from "#components/ui/link.tsx";
import { Scroller } from "#components/ui/scroller.tsx";
import { Failure } from "#components/ui/status.tsx";
import { Table } from "#components/ui/table.tsx";
import type { ClusterHost } from "#lib/connections/whole-cluster.ts";
import { CLIENT_CLASSES } from "#lib/model/client.ts";
import { formatNumber } from "#lib/model/format.ts";
import { SECOND } from "#lib/model/time.ts";
import { refTo } from "#lib/model/topology.ts";
import { NodeTable } from "./node-table.tsx";
import { useServer } from "./use-server.ts";

const MOST_SHOWN = 100;

export function ClusterConnections() {
  const { server } = useServer();
  const { data, error } = useApi<{ hosts: ClusterHost[]; nodesListed: number }>(
    `/api/servers/${server.id}/cluster/hosts`,
    { everyMs: 5 * SECOND },
  );
  const addressOf = (nodeId: number) => server.nodes.find(({ id }) => id === nodeId)?.address;
  return (
    <>
      <Failure error={error} />
      {data && (
        <Card
          title="Hosts"
          hint={`Those with most connections, from the latest lists of ${data.nodesListed} of ${server.nodes.length} nodes.`}
        >
          <Scroller className="whitespace-nowrap">
            <Table
              label="Hosts"
              head={["Host", "Connections", ...CLIENT_CLASSES.map((kind) => CLASSES[kind].name), "Nodes", "Most on"]}
            >
              {data.hosts.slice(0, MOST_SHOWN).map(({ host, count, classes, nodes, most }) => (
                <tr key={host}>
                  <th scope="row">{host}</th>
                  <td>{formatNumber(count)}</td>
                  {CLIENT_CLASSES.map((kind) => (
                    <td key={kind}>{formatNumber(classes[kind])}</td>
                  ))}
                  <td>{nodes}</td>
                  <td>
                    <Link href={{ pathname: `/servers/${refTo(server.id, most.nodeId)}/connections`, query: { host } }}>
                      {addressOf(most.nodeId)}
                    </Link>{" "}
                    ({formatNumber(most.count)})
                  </td>
                </tr>
              ))}
            </Table>
          </Scroller>
        </Card>
      )}
      <NodeTable page="/connections" hint="Open a node to see, filter or kill its connections." />
    </>
  );
}
