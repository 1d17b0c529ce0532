"use client";

import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { type ReactNode, useMemo, useRef } from "react";

export type Column<Row> = {
  title: string;
  /** In rem. */
  width: number;
  isNumber?: boolean;
  /** What it sorts by. A column without one does not sort. */
  value?: (row: Row) => string | number | null;
  cell?: (row: Row) => ReactNode;
};

/** `sort` is a column's title, with a minus in front for descending. */
type Props<Row> = {
  label: string;
  rows: Row[];
  columns: Column<Row>[];
  sort: string;
  onSort: (sort: string) => void;
  height?: number;
};

const ROW_HEIGHT = 33;
const { compare } = new Intl.Collator("en", { numeric: true });

export function sortRows<Row>(rows: Row[], columns: Column<Row>[], sort: string): Row[] {
  const value = columns.find(({ title }) => title === sort.replace(/^-/, ""))?.value;
  if (!value) return rows;
  // Rows share few values, so comparing each value once is much quicker than comparing rows.
  const groups = [...Map.groupBy(rows, value)].sort(([a], [b]) =>
    typeof a === "string" ? compare(a, String(b)) : (a ?? -1) - Number(b ?? -1),
  );
  return (sort.startsWith("-") ? groups.reverse() : groups).flatMap(([, group]) => group);
}

function Heading<Row>({ column, sort, onSort }: { column: Column<Row> } & Pick<Props<Row>, "sort" | "onSort">) {
  const { title, width, isNumber, value } = column;
  const order = sort === title ? "ascending" : sort === `-${title}` ? "descending" : undefined;
  const descendsNext = order ? order === "ascending" : isNumber;
  return (
    <th
      scope="col"
      aria-sort={order}
      style={{ width: `${width}rem` }}
      className={clsx("px-2 py-2 font-medium", isNumber && "text-right")}
    >
      {value ? (
        <button
          type="button"
          className={clsx("cursor-pointer hover:text-ink", order && "text-ink")}
          onClick={() => onSort(descendsNext ? `-${title}` : title)}
        >
          {title}
          <span aria-hidden>{order && (order === "ascending" ? " ↑" : " ↓")}</span>
        </button>
      ) : (
        <span className="sr-only">{title}</span>
      )}
    </th>
  );
}

/** A sortable table that draws only the rows in view. */
export function VirtualTable<Row>({ label, rows, columns, sort, onSort, height = 560 }: Props<Row>) {
  const scroller = useRef<HTMLElement>(null);
  const sorted = useMemo(() => sortRows(rows, columns, sort), [rows, columns, sort]);
  const inView = useVirtualizer({
    count: sorted.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    initialRect: { width: 0, height },
    overscan: 6,
  }).getVirtualItems();
  const [above, below] = [inView[0]?.start ?? 0, sorted.length * ROW_HEIGHT - (inView.at(-1)?.end ?? 0)];
  return (
    <section
      ref={scroller}
      aria-label={`${label}, scrolling`}
      style={{ maxHeight: height }}
      className="relative overflow-auto rounded-lg border"
    >
      <table aria-label={label} aria-rowcount={sorted.length + 1} className="w-full table-fixed text-left tabular-nums">
        <thead className="sticky top-0 whitespace-nowrap bg-sunken text-muted text-xs">
          <tr>
            {columns.map((column) => (
              <Heading key={column.title} {...{ column, sort, onSort }} />
            ))}
          </tr>
        </thead>
        <tbody
          style={{ "--above": `${above}px`, "--below": `${below}px` } as object}
          className="before:block before:h-(--above) after:block after:h-(--below)"
        >
          {inView.map(({ index }) => (
            <tr
              key={index}
              aria-rowindex={index + 2}
              style={{ height: ROW_HEIGHT }}
              className="border-t hover:bg-sunken/50"
            >
              {columns.map(({ title, isNumber, value, cell = value }) => (
                <td key={title} className={clsx("truncate px-2", isNumber && "text-right")}>
                  {cell?.(sorted[index] as Row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
