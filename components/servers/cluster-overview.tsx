"use client";

import Link from "next/link";
import { withRange } from "#components/charts/range.ts";
import { RangePicker, useRangeChoice } from "#components/charts/range-picker.tsx";
import { FindingCard } from "#components/findings/finding-card.tsx";
import { HistoryCharts } from "#components/history/history-charts.tsx";
import { useApi } from "#components/ui/api.ts";
import { Card } from "#components/ui/card.tsx";
import { Notice } from "#components/ui/status.tsx";
import { TimedList } from "#components/ui/timed-list.tsx";
import { entryOfEvent } from "#lib/findings/account.ts";
import { headlineOf } from "#lib/findings/headline.ts";
import { fingerprintOf, worstFirst } from "#lib/model/finding.ts";
import type { Recording } from "#lib/model/incident.ts";
import { clamp } from "#lib/model/math.ts";
import { MINUTE, SECOND } from "#lib/model/time.ts";
import { refTo } from "#lib/model/topology.ts";
import { NodeTable } from "./node-table.tsx";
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
            <Link key={node.id} prefetch={false} className="link" href={`/servers/${refTo(server.id, node.id)}`}>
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
  const { choice, isLive, zoom } = useRangeChoice();
  const { data: history, error } = useApi<Recording>(withRange(`/api/servers/${server.id}/cluster/history`, choice), {
    everyMs: isLive ? clamp(choice.last, 5 * SECOND, MINUTE) : 0,
  });
  return (
    <>
      <ClusterFindings />
      <NodeTable />
      {error && <Notice tone="critical">{error.message}</Notice>}
      {history && (
        <>
          <div className="flex flex-wrap items-center justify-between gap-2">
            <RangePicker shown={history.series} />
            <p className="text-muted text-xs">
              Sums over the nodes that answered, replicas included. CPU and round trip are the worst node's.
            </p>
          </div>
          <HistoryCharts history={history} onZoom={zoom} />
          {history.events.length > 0 && (
            <Card title="Events">
              <TimedList label="Events" entries={history.events.map(entryOfEvent)} />
            </Card>
          )}
        </>
      )}
    </>
  );
}
