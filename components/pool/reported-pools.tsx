import clsx from "clsx";
import { useState } from "react";
import { LocalTime } from "#components/ui/local-time.tsx";
import { type Column, VirtualTable } from "#components/ui/virtual-table.tsx";
import { formatMilliseconds, formatNumber } from "#lib/model/format.ts";
import { poolLabel, type ReportedPool, type UseFigure } from "#lib/model/pool-usage.ts";

function figure(title: string, name: UseFigure, format = formatNumber): Column<ReportedPool> {
  const cell = (pool: ReportedPool) => (typeof pool[name] === "number" ? format(pool[name]) : "–");
  return { title, width: 6, isNumber: true, value: (pool) => pool[name] ?? null, cell };
}

const FIGURES = [
  figure("Active", "active"),
  figure("Idle", "idle"),
  figure("Waiting", "waiting"),
  figure("Opened/s", "createdPerSecond"),
  figure("Borrows/s", "borrowedPerSecond"),
  figure("Mean hold", "meanHoldMs", formatMilliseconds),
  { title: "Last report", width: 9, isNumber: true, value: ({ at }) => at, cell: ({ at }) => <LocalTime at={at} /> },
] satisfies Column<ReportedPool>[];

type Props = { pools: ReportedPool[]; shownId: number; onShow: (id: number) => void };

export function ReportedPools({ pools, shownId, onShow }: Props) {
  const [sort, setSort] = useState("");
  const name = (pool: ReportedPool) => (
    <button
      type="button"
      aria-pressed={pool.id === shownId}
      className={clsx("max-w-full truncate align-bottom", pool.id === shownId ? "font-semibold" : "link")}
      onClick={() => onShow(pool.id)}
    >
      {poolLabel(pool)}
    </button>
  );
  const columns = [{ title: "Pool", width: 14, value: poolLabel, cell: name }, ...FIGURES];
  return (
    <div className="rounded-lg bg-surface">
      <VirtualTable label="Reporting pools" rows={pools} columns={columns} sort={sort} onSort={setSort} />
    </div>
  );
}
