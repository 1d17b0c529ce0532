"use client";

import { type ReactNode, useMemo } from "react";
import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { type Column, sortRows } from "#components/ui/columns.ts";
import { download } from "#components/ui/download.ts";
import { EmptyState } from "#components/ui/empty-state.tsx";
import { controlClass, Select } from "#components/ui/field.tsx";
import { VirtualTable } from "#components/ui/virtual-table.tsx";
import { describeFilter, selectsEverything } from "#lib/connections/filter.ts";
import { GROUP_FIELDS, type GroupField, groupClients } from "#lib/connections/groups.ts";
import type { Client, ClientList } from "#lib/model/client.ts";
import { formatCount, formatNumber } from "#lib/model/format.ts";
import { groupColumns } from "./columns.tsx";
import { useClientFilter, useTableLayout } from "./use-client-filter.ts";

const GROUP_TITLES: Record<GroupField, string> = {
  host: "Host",
  service: "Service",
  name: "Name",
  user: "User",
  library: "Library",
  command: "Last command",
};

const GROUPINGS = [
  ["", "Not grouped"] as const,
  ...GROUP_FIELDS.map((field) => [field, `Group by ${GROUP_TITLES[field].toLowerCase()}`] as const),
];

type Props = { list: ClientList; rows: Client[]; columns: Column<Client>[]; actions?: ReactNode };

/** `rows` are those of the list that pass the filter. */
export function ConnectionsTable({ list, rows, columns, actions }: Props) {
  const [filter, setFilter] = useClientFilter();
  const [{ group, sort: chosenSort }, setLayout] = useTableLayout();
  const sorting = {
    sort: chosenSort ?? (group ? "-Connections" : "-Idle"),
    onSort: (sort: string) => void setLayout({ sort }),
  };
  const groups = useMemo(() => group && groupClients(rows, group), [rows, group]);

  function openGroup(field: GroupField, value: string) {
    setFilter({ [field]: value });
    setLayout(null);
  }
  async function exportCsv() {
    const { clientsToCsv } = await import("#lib/connections/csv.ts");
    const stamp = new Date(list.at).toISOString().replace(/[-:]|\.\d+/g, "");
    download(`connections-${stamp}.csv`, "text/csv", clientsToCsv(sortRows(rows, columns, sorting.sort)));
  }

  const isLabelled = useMemo(() => list.clients.some(({ service }) => service), [list]);
  const shownColumns = useMemo(
    () => columns.filter(({ title }) => isLabelled || title !== "Service"),
    [columns, isLabelled],
  );
  const isFiltered = !selectsEverything(filter);
  return (
    <Card className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center gap-2">
        <input
          type="search"
          aria-label="Search connections"
          placeholder="Search address, name, user, command…"
          className={`${controlClass} grow basis-64`}
          value={filter.search ?? ""}
          onChange={(event) => setFilter({ search: event.target.value || null })}
        />
        <Select
          label="Group by"
          value={group ?? ""}
          options={GROUPINGS}
          onPick={(field) => setLayout({ group: (field as GroupField) || null, sort: null })}
        />
        <Button onClick={exportCsv}>Export CSV</Button>
        {actions}
      </div>
      <p role="status" className="wrap-anywhere flex flex-wrap gap-x-3">
        <span className="font-medium">
          {isFiltered && `${formatNumber(rows.length)} of `}
          {formatCount(list.clients.length, "connection")}
        </span>
        <span className="text-muted empty:hidden">{describeFilter(filter)}</span>
        {isFiltered && (
          <Button variant="link" onClick={() => setFilter(null)}>
            Clear filters
          </Button>
        )}
      </p>
      {rows.length === 0 ? (
        <EmptyState title={isFiltered ? "No connection matches" : "No connections"} />
      ) : group && groups ? (
        <VirtualTable
          label="Groups"
          rows={groups}
          columns={groupColumns(GROUP_TITLES[group], (value) => openGroup(group, value))}
          {...sorting}
        />
      ) : (
        <VirtualTable label="Connections" rows={rows} columns={shownColumns} {...sorting} />
      )}
    </Card>
  );
}
