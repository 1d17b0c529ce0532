"use client";

import { useMemo, useState } from "react";
import { CLIENT_COLUMNS } from "#components/connections/columns.tsx";
import { ConnectionsView } from "#components/connections/connections-view.tsx";
import { useClientFilter } from "#components/connections/use-client-filter.ts";
import { Button } from "#components/ui/button.tsx";
import { selectsEverything } from "#lib/connections/filter.ts";
import { addressOf, type Client, type ClientList } from "#lib/model/client.ts";
import type { ClientFilter } from "#lib/model/client-filter.ts";
import { KillDialog } from "./kill-dialog.tsx";

/** The live list, from which one connection or all that the filter selects can be killed. */
export function KillableConnections({ list }: { list: ClientList }) {
  const [filter] = useClientFilter();
  const [killing, setKilling] = useState<ClientFilter>();
  const columns = useMemo(() => {
    const cell = (client: Client) => (
      <Button
        variant="link"
        aria-label={`Kill ${addressOf(client)}`}
        onClick={() => setKilling({ id: client.id, address: addressOf(client) })}
      >
        Kill
      </Button>
    );
    return [...CLIENT_COLUMNS, { title: "Actions", width: 2.75, cell }];
  }, []);
  const action = (
    <Button
      variant="danger"
      disabled={selectsEverything(filter)}
      title="Previews first. It needs a filter: a class, a box or a search."
      onClick={() => setKilling(filter)}
    >
      Kill these…
    </Button>
  );
  return (
    <>
      <ConnectionsView list={list} columns={columns} actions={action} />
      {killing && <KillDialog filter={killing} onClose={() => setKilling(undefined)} />}
    </>
  );
}
