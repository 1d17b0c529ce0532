"use client";

import Link from "next/link";
import { useState } from "react";
import { numbers } from "#components/connections/columns.tsx";
import { useApi } from "#components/ui/api.ts";
import { Card } from "#components/ui/card.tsx";
import { Notice } from "#components/ui/status.tsx";
import { type Column, VirtualTable } from "#components/ui/virtual-table.tsx";
import { formatBytes, formatDuration, formatMilliseconds, formatNumber, formatPercent } from "#lib/model/format.ts";
import type { Health } from "#lib/model/health.ts";

type Node = Health["nodes"][number];

const COLUMNS: Column<Node>[] = [
  {
    title: "Server",
    width: 13,
    value: ({ serverName }) => serverName,
    cell: ({ serverId, serverName, address }) => (
      <Link prefetch={false} className="link" href={`/servers/${serverId}`}>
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
  numbers("Of its core", ({ cost }) => cost?.coreShare ?? null, formatPercent, 6),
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
      {problem && <Notice tone="critical">{problem}</Notice>}
      <Card title={`Poolglass ${health.version}`}>
        <dl className="flex flex-wrap gap-x-8 gap-y-2">
          {Object.entries(figures).map(([label, value]) => (
            <div key={label}>
              <dt className="text-muted text-xs">{label}</dt>
              <dd className="font-semibold text-base tabular-nums">{value}</dd>
            </div>
          ))}
        </dl>
      </Card>
      <Card
        title="What it costs each server"
        hint="Missed samples are of the last ten minutes. The share of the core is estimated from calls and bytes, key scans apart."
      >
        <VirtualTable label="Nodes" rows={health.nodes} columns={COLUMNS} sort={sort} onSort={setSort} />
      </Card>
    </>
  );
}
