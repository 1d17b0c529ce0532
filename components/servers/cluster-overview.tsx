"use client";

import { withRange } from "#components/charts/range.ts";
import { RangePicker } from "#components/charts/range-picker.tsx";
import { useRangeChoice } from "#components/charts/use-range-choice.ts";
import { FindingCard } from "#components/findings/finding-card.tsx";
import { EventsCard } from "#components/history/events-card.tsx";
import { HistoryCharts } from "#components/history/history-charts.tsx";
import { useApi } from "#components/ui/api.ts";
import { Link } from "#components/ui/link.tsx";
import { Failure, Notice } from "#components/ui/status.tsx";
import { headlineOf } from "#lib/findings/headline.ts";
import { fingerprintOf, worstFirst } from "#lib/model/finding.ts";
import type { Recording } from "#lib/model/incident.ts";
import { SECOND } from "#lib/model/time.ts";
import { refTo } from "#lib/model/topology.ts";
import { NodeTable } from "./node-table.tsx";
import { SaveRange } from "./save-range.tsx";
import { useServer } from "./use-server.ts";

/** A problem that several nodes have is shown once, as it reads on the worst of them. */
function ClusterFindings() {
  const { server } = useServer();
  const all = server.nodes.flatMap((node) => node.findings.map((finding) => ({ ...finding, node }))).sort(worstFirst);
  const { tone, sentence } = headlineOf(server);
  if (all.length === 0) return tone !== "critical" && <Notice tone={tone}>{sentence}</Notice>;
  return (
    <ul aria-label="Verdicts" className="flex flex-col gap-2">
      {Array.from(Map.groupBy(all, fingerprintOf), ([fingerprint, alike], rank) => (
        <FindingCard key={fingerprint} finding={alike[0] as (typeof all)[number]} isFolded={rank > 1}>
          {alike.map(({ node }) => (
            <Link key={node.id} href={`/servers/${refTo(server.id, node.id)}`}>
              On {node.address}
            </Link>
          ))}
        </FindingCard>
      ))}
    </ul>
  );
}

export function ClusterOverview() {
  const { server } = useServer();
  const { choice, zoom, refreshMs } = useRangeChoice();
  const { data: history, error } = useApi<Recording>(withRange(`/api/servers/${server.id}/cluster/history`, choice), {
    everyMs: refreshMs(5 * SECOND),
  });
  return (
    <>
      <ClusterFindings />
      <NodeTable />
      <Failure error={error} />
      {history && (
        <>
          <div className="flex flex-wrap items-center justify-between gap-2">
            <RangePicker shown={history.series} />
            <SaveRange
              findings={server.nodes.flatMap(({ findings }) => findings).sort(worstFirst)}
              range={history.series}
            />
          </div>
          <p className="text-muted text-xs">
            Sums over the nodes that answered, replicas included. CPU and round trip are the worst node's.
          </p>
          <HistoryCharts history={history} onZoom={zoom} />
          <EventsCard events={history.events} />
        </>
      )}
    </>
  );
}
