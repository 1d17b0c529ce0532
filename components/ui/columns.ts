import type { ReactNode } from "react";

export type Column<Row> = {
  title: string;
  /** In rem. */
  width: number;
  isNumber?: boolean;
  /** What it sorts by. A column without one does not sort. */
  value?: (row: Row) => string | number | null;
  cell?: (row: Row) => ReactNode;
};

export const orDash = (value: number | null | undefined, format: (value: number) => string) =>
  typeof value === "number" ? format(value) : "–";

export function numbers<Row>(
  title: string,
  value: (row: Row) => number | null,
  format: (value: number) => string,
  width = 5,
): Column<Row> {
  const cell = (row: Row) => orDash(value(row), format);
  return { title, width, isNumber: true, value, cell };
}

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
