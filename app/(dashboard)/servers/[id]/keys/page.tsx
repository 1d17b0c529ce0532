import type { Metadata } from "next";
import { load } from "#app/page-data.ts";
import { ServerKeys } from "#components/keys/server-keys.tsx";
import { ByScope } from "#components/servers/by-scope.tsx";
import { ClusterKeys } from "#components/servers/cluster-keys.tsx";

export const metadata: Metadata = { title: "Keys" };

export default async function KeysPage({ params }: PageProps<"/servers/[id]/keys">) {
  const overview = await load(async ({ servers, keys }) =>
    keys.overview((await servers.node((await params).id)).nodeId),
  );
  return (
    <ByScope whole={<ClusterKeys />}>
      <ServerKeys initial={overview} />
    </ByScope>
  );
}
