import { parseAsInteger, parseAsString, useQueryStates } from "nuqs";
import { useMemo } from "react";
import { Card } from "#components/ui/card.tsx";
import { type Column, numbers } from "#components/ui/columns.ts";
import { Select } from "#components/ui/field.tsx";
import { VirtualTable } from "#components/ui/virtual-table.tsx";
import { isBig } from "#lib/keys/big.ts";
import { formatLength, formatTtl } from "#lib/keys/key-types.ts";
import { identityOf } from "#lib/keys/name.ts";
import { listedKeys } from "#lib/keys/report.ts";
import { suggestWatch } from "#lib/keys/suggest-watch.ts";
import { formatBytes } from "#lib/model/format.ts";
import type { Key, KeyReport } from "#lib/model/keys.ts";
import { KeyName } from "./links.tsx";
import { WatchButton } from "./watch-button.tsx";

const LAYOUT = { type: parseAsString, db: parseAsInteger, sort: parseAsString.withDefault("-Memory") };

function columnsOf({ limits, source }: KeyReport, serverId: string | undefined): Column<Key>[] {
  const watch = (key: Key) =>
    serverId &&
    !key.isCut && <WatchButton key={identityOf(key)} serverId={serverId} watch={suggestWatch(key, limits)} />;
  return [
    {
      title: "Key",
      width: 15,
      value: ({ key }) => key,
      cell: ({ db, key, isCut }) => <KeyName serverId={isCut ? undefined : serverId} db={db} name={key} />,
    },
    {
      ...numbers<Key>("Memory", ({ bytes }) => bytes, formatBytes, 5.75),
      cell: (key) => (
        <span className={isBig(key, limits) ? "font-semibold text-warning" : ""}>{formatBytes(key.bytes)}</span>
      ),
    },
    {
      title: "Length",
      width: 9,
      isNumber: true,
      value: ({ length }) => length,
      cell: (key) => (key.length === null ? "–" : formatLength(key)),
    },
    { title: "Type", width: 5, value: ({ type }) => type },
    { title: "Encoding", width: 6, value: ({ encoding }) => encoding ?? "" },
    {
      title: "TTL",
      width: 5,
      isNumber: true,
      value: ({ expiresAtMs }) => expiresAtMs,
      cell: (key) => formatTtl(key, source.at),
    },
    numbers("Database", ({ db }) => db, String),
    ...(serverId ? [{ title: "Watch", width: 5.5, isNumber: true, cell: watch }] : []),
  ];
}

export function KeyTable({ report, serverId }: { report: KeyReport; serverId: string | undefined }) {
  const [{ type, db, sort }, setLayout] = useQueryStates(LAYOUT);
  const columns = useMemo(() => columnsOf(report, serverId), [report, serverId]);
  const rows = listedKeys(report).filter((key) => key.type === (type ?? key.type) && key.db === (db ?? key.db));
  const choices = (all: string, values: (string | number)[]) => [
    ["", all] as const,
    ...values.map((value) => [value, String(value)] as const),
  ];
  return (
    <Card
      title="Top keys"
      hint="The big keys, in bold, and the largest and longest of each type in each database."
      actions={
        <div className="flex gap-2">
          <Select
            label="Type"
            value={type ?? ""}
            options={choices(
              "All types",
              report.types.map((row) => row.type),
            )}
            onPick={(value) => setLayout({ type: value || null })}
          />
          {report.databases.length > 1 && (
            <Select
              label="Database"
              value={db ?? ""}
              options={choices(
                "All databases",
                report.databases.map((row) => row.db),
              )}
              onPick={(value) => setLayout({ db: value ? Number(value) : null })}
            />
          )}
        </div>
      }
    >
      <VirtualTable
        label="Top keys"
        rows={rows}
        columns={columns}
        sort={sort}
        onSort={(next) => setLayout({ sort: next })}
        height={400}
      />
    </Card>
  );
}
