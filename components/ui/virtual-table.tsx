"use client";

import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { useEffect, useMemo, useRef } from "react";
import { type Column, sortRows } from "./columns.ts";
import { Scroller } from "./scroller.tsx";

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

function Heading<Row>({ column, sort, onSort }: { column: Column<Row> } & Pick<Props<Row>, "sort" | "onSort">) {
  const { title, width, isNumber, value } = column;
  const order = sort === title ? "ascending" : sort === `-${title}` ? "descending" : undefined;
  const descendsNext = order ? order === "ascending" : isNumber;
  return (
    <th
      scope="col"
      aria-sort={order}
      // On a phone, no column may push the next out of sight.
      style={{ width: `min(${width}rem, 45vw)` }}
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
  const scroller = useRef<HTMLDivElement>(null);
  const focused = useRef<Element>(null);
  // A button that opens a group is gone with its row, and would take the keyboard's place on the page with it.
  useEffect(() => {
    if (focused.current?.isConnected !== false) return;
    focused.current = null;
    if (document.activeElement === document.body) scroller.current?.focus({ preventScroll: true });
  });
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
    <Scroller
      ref={scroller}
      onFocus={({ target }) => {
        focused.current = target;
      }}
      style={{ maxHeight: height }}
      className="scroll-pt-10 rounded-lg border bg-surface"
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
    </Scroller>
  );
}
