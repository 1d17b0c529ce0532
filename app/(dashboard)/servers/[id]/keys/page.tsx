import { load } from "#app/page-data.ts";
import { ServerKeys } from "#components/keys/server-keys.tsx";

export default async function KeysPage({ params }: PageProps<"/servers/[id]/keys">) {
  const overview = await load(async ({ servers, keys }) =>
    keys.overview((await servers.node((await params).id)).nodeId),
  );
  return <ServerKeys initial={overview} />;
}
