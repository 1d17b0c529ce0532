"use client";

import { useIsAdmin } from "#components/auth/actor.tsx";
import { useApi } from "#components/ui/api.ts";
import { Card } from "#components/ui/card.tsx";
import { DialogButton } from "#components/ui/dialog.tsx";
import { EmptyState } from "#components/ui/empty-state.tsx";
import { PageHeading } from "#components/ui/page-heading.tsx";
import { Failure } from "#components/ui/status.tsx";
import { worstServersFirst } from "#lib/findings/headline.ts";
import { formatCount } from "#lib/model/format.ts";
import type { ServerStatus } from "#lib/model/server.ts";
import { SECOND } from "#lib/model/time.ts";
import { AddServerForm } from "./add-server.tsx";
import { ServerRow } from "./server-row.tsx";

type FleetStatus = { servers: ServerStatus[]; storageProblem: string | null };

export function Fleet({ initial }: { initial: FleetStatus }) {
  const { data: { servers, storageProblem } = initial, error } = useApi("/api/servers", {
    everyMs: 2 * SECOND,
    initial,
  });
  const isAdmin = useIsAdmin();
  if (servers.length === 0 && isAdmin) {
    return (
      <Card className="mx-auto mt-6 flex w-full max-w-xl flex-col gap-4 p-5!">
        <PageHeading
          title="Add your first Redis"
          hint="Poolglass holds one connection to it, reads no values and changes nothing."
        />
        <AddServerForm />
      </Card>
    );
  }
  const problem = error?.message ?? storageProblem;
  return (
    <>
      <PageHeading
        title="Fleet"
        hint={`${formatCount(servers.length, "server")}, worst first`}
        actions={
          <DialogButton label="Add a server" variant="primary">
            {() => <AddServerForm />}
          </DialogButton>
        }
      />
      <Failure error={problem} />
      {servers.length === 0 && <EmptyState title="No server is watched yet">An admin can add one here.</EmptyState>}
      <ul aria-label="Servers" className="empty:hidden divide-y overflow-hidden rounded-xl border bg-surface">
        {worstServersFirst(servers).map((server) => (
          <ServerRow key={server.id} server={server} />
        ))}
      </ul>
    </>
  );
}
