"use client";

import { useState } from "react";
import { useApi } from "#components/ui/api.ts";
import { Card } from "#components/ui/card.tsx";
import { type Column, numbers } from "#components/ui/columns.ts";
import { Figures } from "#components/ui/figures.tsx";
import { Link } from "#components/ui/link.tsx";
import { Failure } from "#components/ui/status.tsx";
import { VirtualTable } from "#components/ui/virtual-table.tsx";
import { formatBytes, formatDuration, formatMilliseconds, formatNumber, formatPercent } from "#lib/model/format.ts";
import type { Health } from "#lib/model/health.ts";

type Node = Health["nodes"][number];

const COLUMNS: Column<Node>[] = [
  {
    title: "Server",
    width: 13,
    value: ({ serverName }) => serverName,
    cell: ({ serverId, serverName, address }) => (
      <Link href={`/servers/${serverId}`}>
        {serverName} {address !== serverName && <span className="font-normal text-muted">{address}</span>}
      </Link>
    ),
  },
  {
    title: "State",
    width: 6,
    value: ({ problem }) => (problem ? "No samples" : "Sampling"),
    cell: ({ problem }) =>
      problem ? (
        <span title={problem} className="text-critical">
          No samples
        </span>
      ) : (
        "Sampling"
      ),
  },
  numbers("Missed", ({ taken, missed }) => missed / (taken + missed || 1), formatPercent),
  numbers("Calls/s", ({ cost }) => cost?.callsPerSecond ?? null, formatNumber),
  numbers("Read/s", ({ cost }) => cost?.bytesPerSecond ?? null, formatBytes),
  numbers("Redis CPU", ({ cost }) => cost?.coreShare ?? null, formatPercent, 6),
];

export function StatusPage({ initial }: { initial: Health }) {
  const { data: health = initial, error } = useApi("/api/status", { everyMs: 5000, initial });
  const [sort, setSort] = useState("-Missed");
  const problem = error?.message ?? health.storageProblem;
  const figures = {
    "Running for": formatDuration(health.uptimeSeconds),
    CPU: formatPercent(health.cpuShare),
    Memory: formatBytes(health.memoryBytes),
    Database: formatBytes(health.databaseBytes),
    "Longest sampling delay": formatMilliseconds(Math.round(health.collectorDelayMs)),
  };
  return (
    <>
      <Failure error={problem} />
      <Card title={`Poolglass ${health.version}`}>
        <Figures figures={figures} />
      </Card>
      <Card
        title="What it costs each server"
        hint="Missed samples are of the last ten minutes. Redis CPU is the share of one core that Poolglass causes, estimated from calls and bytes, key scans apart."
      >
        <VirtualTable label="Nodes" rows={health.nodes} columns={COLUMNS} sort={sort} onSort={setSort} />
      </Card>
    </>
  );
}
