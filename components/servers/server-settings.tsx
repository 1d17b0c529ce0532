"use client";

import { useRouter } from "next/navigation";
import { Abilities } from "#components/access/abilities.tsx";
import { Declarations } from "#components/access/declarations.tsx";
import { AuditLog } from "#components/settings/audit-log.tsx";
import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi } from "#components/ui/api.ts";
import { Card } from "#components/ui/card.tsx";
import { ConfirmButton } from "#components/ui/confirm-button.tsx";
import { CheckboxField, InputField } from "#components/ui/field.tsx";
import { asNumbers, NumberFields } from "#components/ui/number-fields.tsx";
import { useServer } from "./use-server.ts";

const THRESHOLDS = {
  churnPerSecond: { label: "Churn", hint: "Connections a second that are opened and soon closed." },
  leakConnections: { label: "Leak", hint: "Connections that one host has left behind." },
  idleConnectionsPerHost: { label: "Idle connections", hint: "Long unused, on one host." },
  idleSeconds: { label: "Seconds until long unused", hint: "A quarter of this if it was never used." },
  maxclientsPercent: { label: "Percent of maxclients", hint: "Open connections, against the limit." },
  memoryPercent: { label: "Percent of maxmemory", hint: "Memory in use, against the limit." },
  outputBufferMb: { label: "Output buffer, in MB", hint: "Replies that a client has not read." },
  queryBufferMb: { label: "Query buffer, in MB", hint: "A client's commands that have not run." },
  monitorSeconds: { label: "Seconds of MONITOR", hint: "It copies every command to one client." },
  transactionSeconds: { label: "Seconds inside MULTI", hint: "A transaction left open." },
  slowCommandMs: { label: "Slow command, in ms", hint: "Every other client waits this long." },
};

export function ServerSettings() {
  const { server, serverId } = useServer();
  const router = useRouter();
  const path = `/api/servers/${server.id}`;
  const change = (changes: object) => callApi(path, "PATCH", changes);
  return (
    <div className="grid gap-4 lg:grid-cols-2">
      <div className="flex min-w-0 flex-col gap-4">
        <Card title="Thresholds" hint="A finding opens at these levels.">
          <ActionForm
            label="Save thresholds"
            doneLabel="Saved"
            action={(fields) => change({ thresholds: asNumbers(fields) })}
          >
            <NumberFields wording={THRESHOLDS} values={server.options.thresholds} />
          </ActionForm>
        </Card>
        <Card title="Killing connections">
          <ActionForm
            label="Save permission"
            doneLabel="Saved"
            action={(fields) => change({ allowKill: "allowKill" in fields })}
          >
            <CheckboxField
              name="allowKill"
              defaultChecked={server.options.allowKill}
              label="Allow CLIENT KILL on this server"
              hint="It is the only write that Poolglass makes. Each one is previewed, confirmed and logged."
            />
          </ActionForm>
        </Card>
        <Abilities />
      </div>
      <div className="flex min-w-0 flex-col gap-4">
        <Card title="Name" hint="To change the password, add the same address again: its history stays.">
          <ActionForm label="Rename" doneLabel="Renamed" action={change}>
            <InputField label="Name" name="name" required maxLength={200} defaultValue={server.name} />
          </ActionForm>
        </Card>
        <Declarations />
        <Card title="Stop watching" hint="Its history is deleted. Saved incidents and their links stay.">
          <ConfirmButton label="Remove server" action={() => callApi(path, "DELETE").then(() => router.push("/"))}>
            Stop watching {server.name} and delete its history? This cannot be undone.
          </ConfirmButton>
        </Card>
        <Card title="Changes to this server">
          <AuditLog serverId={serverId} />
        </Card>
      </div>
    </div>
  );
}
