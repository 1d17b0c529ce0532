import { type ReactNode, useState } from "react";
import { Card } from "#components/ui/card.tsx";
import { type Column, numbers } from "#components/ui/columns.ts";
import { Figures } from "#components/ui/figures.tsx";
import { Notice } from "#components/ui/status.tsx";
import { VirtualTable } from "#components/ui/virtual-table.tsx";
import { CHANGES, type Change, type Comparison } from "#lib/keys/compare.ts";
import { formatLength } from "#lib/keys/key-types.ts";
import { formatBytes, formatCount, formatNumber } from "#lib/model/format.ts";
import { KEY_TEXT, KeyName } from "./links.tsx";

const signed = (format: (amount: number) => string) => (amount: number) =>
  `${amount < 0 ? "−" : amount > 0 ? "+" : ""}${format(Math.abs(amount))}`;

const itemOf = <T,>({ before, after }: Change<T>) => (after ?? before) as T;

type Props<T> = {
  title: string;
  hint: string;
  changes: Change<T>[];
  nameOf: (item: T) => string;
  cell: (item: T) => ReactNode;
  size: (item: T) => string;
};

function Changes<T extends { bytes: number }>({ title, hint, changes, nameOf, cell, size }: Props<T>) {
  const [sort, onSort] = useState("");
  const side = (title: string, which: "before" | "after"): Column<Change<T>> => ({
    title,
    width: 14,
    isNumber: true,
    value: (row) => row[which]?.bytes ?? null,
    cell: ({ [which]: item }) =>
      item ? (
        <>
          <span className="text-muted">{size(item)}</span> {formatBytes(item.bytes)}
        </>
      ) : (
        "–"
      ),
  });
  const columns: Column<Change<T>>[] = [
    { title: "Name", width: 13, value: (row) => nameOf(itemOf(row)), cell: (row) => cell(itemOf(row)) },
    numbers("Memory", ({ growth }) => growth, signed(formatBytes), 6),
    { title: "Change", width: 5, value: ({ change }) => change },
    side("Before", "before"),
    side("After", "after"),
  ];
  return (
    <Card title={title} hint={hint}>
      {changes.length === 0 ? (
        "None changed."
      ) : (
        <VirtualTable label={title} rows={changes} {...{ columns, sort, onSort }} />
      )}
    </Card>
  );
}

export function ComparisonView({ comparison, serverId }: { comparison: Comparison; serverId: string | undefined }) {
  const { growth, keys, patterns, caveats } = comparison;
  const counts = CHANGES.map((kind) => [`Big keys ${kind}`, keys.filter(({ change }) => change === kind).length]);
  return (
    <>
      <Card title="From the earlier report to the later">
        <Figures
          figures={{
            Keys: signed(formatNumber)(growth.keys),
            Memory: signed(formatBytes)(growth.bytes),
            ...Object.fromEntries(counts),
          }}
        />
      </Card>
      {caveats.map((caveat) => (
        <Notice key={caveat} tone="info">
          {caveat}
        </Notice>
      ))}
      <Changes
        title="Big keys"
        hint="A report lists few small keys, so new may mean newly big, and gone may mean no longer big."
        changes={keys}
        nameOf={({ key }) => key}
        cell={({ db, key }) => <KeyName serverId={serverId} db={db} name={key} />}
        size={(key) => (key.length === null || key.type === "string" ? "" : `${formatLength(key)},`)}
      />
      <Changes
        title="Patterns"
        hint="Largest change first."
        changes={patterns}
        nameOf={({ pattern }) => pattern}
        cell={({ pattern }) => (
          <span title={pattern} className={KEY_TEXT}>
            {pattern}
          </span>
        )}
        size={({ keys: count }) => `${formatCount(count, "key")},`}
      />
    </>
  );
}
