import { load } from "#app/page-data.ts";
import { loadRange } from "#components/charts/range.ts";
import { ServerLab } from "#components/pool/server-lab.tsx";
import { loadSubject } from "#components/pool/subject.ts";
import { resolveRange } from "#lib/model/time.ts";

export default async function ServerPoolPage({ params, searchParams }: PageProps<"/servers/[id]/pool">) {
  const range = resolveRange(await loadRange(searchParams), Date.now());
  const subject = await loadSubject(searchParams);
  const start = await load(async ({ servers, poolStart }) =>
    poolStart((await servers.node((await params).id)).nodeId, range, subject),
  );
  return <ServerLab {...start} />;
}
