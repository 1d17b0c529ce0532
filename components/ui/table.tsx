import type { ReactNode } from "react";

/** The first cell of each row is its heading. */
export function Table({ label, head, children }: { label: string; head: ReactNode[]; children: ReactNode }) {
  return (
    <table
      aria-label={label}
      className="w-full text-left tabular-nums [&_:is(td,th)]:py-1.5 [&_:is(td,th)]:align-top [&_td]:pl-3 [&_tbody_th]:font-normal [&_tbody_tr]:border-t"
    >
      <thead className="text-muted text-xs">
        <tr>
          {head.map((title, column) =>
            title === "" ? (
              <td key={String(column)} />
            ) : (
              <th key={String(column)} scope="col" className="font-medium not-first:pl-3">
                {title}
              </th>
            ),
          )}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}
