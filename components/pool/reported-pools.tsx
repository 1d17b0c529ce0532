import clsx from "clsx";
import { useState } from "react";
import { type Column, numbers } from "#components/ui/columns.ts";
import { LocalTime } from "#components/ui/local-time.tsx";
import { VirtualTable } from "#components/ui/virtual-table.tsx";
import { formatMilliseconds, formatNumber } from "#lib/model/format.ts";
import { poolLabel, type ReportedPool, type UseFigure } from "#lib/model/pool-usage.ts";

const figure = (title: string, name: UseFigure, format = formatNumber) =>
  numbers<ReportedPool>(title, (pool) => pool[name] ?? null, format, 6);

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
  return <VirtualTable label="Reporting pools" rows={pools} columns={columns} sort={sort} onSort={setSort} />;
}
