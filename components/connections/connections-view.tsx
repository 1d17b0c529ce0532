"use client";

import { type ReactNode, useMemo } from "react";
import { Card } from "#components/ui/card.tsx";
import type { Column } from "#components/ui/columns.ts";
import { filterClients } from "#lib/connections/filter.ts";
import { countClasses } from "#lib/connections/groups.ts";
import type { Client, ClientList } from "#lib/model/client.ts";
import { BrushFields } from "./brush-fields.tsx";
import { ClassPicker } from "./classes.tsx";
import { CLIENT_COLUMNS } from "./columns.tsx";
import { ConnectionsTable } from "./connections-table.tsx";
import { Scatter } from "./scatter.tsx";
import { useClientFilter } from "./use-client-filter.ts";

type Props = { list: ClientList; columns?: Column<Client>[]; actions?: ReactNode };

/** One client list, live, stored or pasted. Its filters live in the address. */
export function ConnectionsView({ list, columns = CLIENT_COLUMNS, actions }: Props) {
  const [{ classes, age, idle, search, host, service, name, user, library, command }, setFilter] = useClientFilter();
  // In stages, since the legend counts what it can select, and the scatter shows what lies outside the brush.
  const matching = useMemo(
    () => filterClients(list.clients, { search, host, service, name, user, library, command }),
    [list, search, host, service, name, user, library, command],
  );
  const plotted = useMemo(() => filterClients(matching, { classes }), [matching, classes]);
  const rows = useMemo(() => filterClients(plotted, { age, idle }), [plotted, age, idle]);
  return (
    <>
      <Card
        title="Idle against age"
        hint="Each dot is a connection, and a larger one is several. Drag a box or pick a class to list them."
      >
        <div className="grid gap-x-6 gap-y-4 md:grid-cols-[1fr_20rem]">
          <div className="min-w-0">
            <Scatter all={list.clients} shown={plotted} brush={{ age, idle }} onBrush={setFilter} />
            <BrushFields brush={{ age, idle }} onBrush={setFilter} />
          </div>
          <ClassPicker
            counts={countClasses(matching)}
            chosen={classes ?? []}
            onChoose={(chosen) => setFilter({ classes: chosen.length > 0 ? chosen : null })}
          />
        </div>
      </Card>
      <ConnectionsTable {...{ list, rows, columns, actions }} />
    </>
  );
}
