import { route } from "#app/api/handler.ts";
import { rangeQuery } from "#app/api/schemas.ts";
import { pointsOf } from "#lib/model/sample.ts";

const MAX_POINTS = 2000;

export const GET = route({ query: rangeQuery }, async ({ runtime, param, query }) => {
  const { nodeId } = await runtime.servers.node(param("id"), query.node);
  const series =
    runtime.servers.shards(param("id"), query.node).length > 0
      ? (await runtime.clusters.history(param("id"), query.range, MAX_POINTS)).series
      : await runtime.history.series(nodeId, query.range, MAX_POINTS);
  return { stepMs: series.stepMs, points: pointsOf(series) };
});
