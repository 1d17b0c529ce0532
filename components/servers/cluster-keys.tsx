"use client";

import { AdminOnly } from "#components/auth/actor.tsx";
import { keysApi, keysPage } from "#components/keys/links.tsx";
import { NoReport } from "#components/keys/no-report.tsx";
import { ReportView } from "#components/keys/report-view.tsx";
import { CustomScan } from "#components/keys/scan-dialogs.tsx";
import { callApi, useAction, useApi } from "#components/ui/api.ts";
import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { Link } from "#components/ui/link.tsx";
import { LocalTime } from "#components/ui/local-time.tsx";
import { Scroller } from "#components/ui/scroller.tsx";
import { Failure } from "#components/ui/status.tsx";
import { Table } from "#components/ui/table.tsx";
import type { JudgedReport } from "#lib/keys/harm.ts";
import { formatBytes, formatCount, formatNumber } from "#lib/model/format.ts";
import type { KeysOverview, ReportHeading, ScanChoices } from "#lib/model/keys.ts";
import { SECOND } from "#lib/model/time.ts";
import { refTo } from "#lib/model/topology.ts";
import { useServer } from "./use-server.ts";

type Shard = Pick<KeysOverview, "progress" | "problem"> & {
  nodeId: number;
  address: string;
  isUnderWay: boolean;
  latest: ReportHeading | null;
};

function ScanState({ progress, problem, isUnderWay, latest }: Shard) {
  if (progress) return `Scanning: ${formatCount(progress.done, "key")} so far. ${progress.hindrance ?? ""}`;
  if (isUnderWay) return "Waiting for its turn";
  if (problem) return <span className="text-critical">{problem}</span>;
  return latest ? <LocalTime at={latest.at} /> : "Never";
}

export function ClusterKeys() {
  const { server } = useServer();
  const api = `/api/servers/${server.id}/cluster`;
  const { data: { shards } = { shards: [] }, mutate } = useApi<{ shards: Shard[] }>(`${api}/scans`, {
    everyMs: SECOND,
  });
  // The report is large, so it is read again only when a scan has been saved.
  const newest = Math.max(0, ...shards.map(({ latest }) => latest?.at ?? 0));
  const saved = shards.filter(({ latest, isUnderWay }) => latest && !isUnderWay).length;
  const { data } = useApi<{ report: JudgedReport | null }>(newest ? `${api}/keys?as-of=${newest}-${saved}` : null);
  const { run, pending, error } = useAction();
  const scan = (method: string, choices?: ScanChoices) =>
    callApi(`${keysApi(server.id)}/scan`, method, choices).then(() => void mutate());
  const isBusy = shards.some(({ isUnderWay }) => isUnderWay);
  return (
    <>
      <AdminOnly>
        <div className="flex flex-wrap items-center gap-2">
          <Button variant="primary" disabled={isBusy || pending} onClick={() => run(() => scan("POST"))}>
            Scan the cluster
          </Button>
          <CustomScan start={(choices) => scan("POST", choices)} disabled={isBusy || pending} />
          {isBusy && <Button onClick={() => run(() => scan("DELETE"))}>Stop, and keep what it found</Button>}
        </div>
      </AdminOnly>
      <Failure error={error} />
      <Card
        title="Shards"
        hint="A healthy replica is read in place of its primary. Open one for its past reports and dumps, or for the limits and schedule that all share."
      >
        <Scroller>
          <Table label="Shards" head={["Primary", "Read from", "Keys", "Memory", "Last scan"]}>
            {shards.map((shard) => (
              <tr key={shard.nodeId}>
                <th scope="row">
                  <Link href={keysPage(refTo(server.id, shard.nodeId))}>{shard.address}</Link>
                </th>
                <td>{shard.latest?.name ?? "–"}</td>
                <td>{shard.latest ? formatNumber(shard.latest.keys) : "–"}</td>
                <td>{shard.latest ? formatBytes(shard.latest.bytes) : "–"}</td>
                <td>
                  <ScanState {...shard} />
                </td>
              </tr>
            ))}
          </Table>
        </Scroller>
      </Card>
      {shards.length > 0 && !newest && !isBusy && <NoReport />}
      {data?.report && <ReportView report={data.report} serverId={server.id} />}
    </>
  );
}
