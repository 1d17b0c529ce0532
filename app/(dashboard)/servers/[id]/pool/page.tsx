import type { Metadata } from "next";
import { load } from "#app/page-data.ts";
import { loadRange } from "#components/charts/range.ts";
import { ServerLab } from "#components/pool/server-lab.tsx";
import { loadSubject } from "#components/pool/subject.ts";
import { ByScope } from "#components/servers/by-scope.tsx";
import { NodeTable } from "#components/servers/node-table.tsx";
import { resolveRange } from "#lib/model/time.ts";

const PER_NODE =
  "A cluster client keeps a pool for each node, and each node has its own maxclients. Open the busiest to size the pool.";

export const metadata: Metadata = { title: "Pool" };

export default async function ServerPoolPage({ params, searchParams }: PageProps<"/servers/[id]/pool">) {
  const range = resolveRange(await loadRange(searchParams), Date.now());
  const subject = await loadSubject(searchParams);
  const start = await load(async ({ servers, poolStart }) =>
    poolStart((await servers.node((await params).id)).nodeId, range, subject),
  );
  return (
    <ByScope whole={<NodeTable page="/pool" hint={PER_NODE} />}>
      <ServerLab {...start} />
    </ByScope>
  );
}
