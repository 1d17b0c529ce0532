import { load } from "#app/page-data.ts";
import { loadRange } from "#components/charts/range.ts";
import { ByScope } from "#components/servers/by-scope.tsx";
import { ClusterOverview } from "#components/servers/cluster-overview.tsx";
import { Overview } from "#components/servers/overview.tsx";
import { DEFAULT_RANGE_SECONDS, resolveRange } from "#lib/model/time.ts";

export default async function OverviewPage({ params, searchParams }: PageProps<"/servers/[id]">) {
  const asked = resolveRange(await loadRange(searchParams), Date.now());
  // For a range that makes no sense, the page's own request then says what is wrong with it.
  const range =
    asked.from >= 0 && asked.from < asked.to ? asked : resolveRange({ last: DEFAULT_RANGE_SECONDS }, Date.now());
  const history = await load(async ({ servers, history }) =>
    history.read((await servers.node((await params).id)).nodeId, range),
  );
  return (
    <ByScope whole={<ClusterOverview />}>
      <Overview initial={history} />
    </ByScope>
  );
}
