"use client";

import { useState } from "react";
import { mutate } from "swr";
import useSWRImmutable from "swr/immutable";
import { CLIENT_COLUMNS } from "#components/connections/columns.tsx";
import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi } from "#components/ui/api.ts";
import { Button } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { Failure, Notice } from "#components/ui/status.tsx";
import { VirtualTable } from "#components/ui/virtual-table.tsx";
import { describeFilter } from "#lib/connections/filter.ts";
import type { ClientFilter } from "#lib/model/client-filter.ts";
import { formatCount } from "#lib/model/format.ts";
import { describeKill, type KillPreview, type KillResult } from "#lib/model/kill.ts";
import { useServer } from "./use-server.ts";

const COLUMNS = ["Address", "Idle", "Name", "Last command"].flatMap((wanted) =>
  CLIENT_COLUMNS.filter(({ title }) => title === wanted),
);

type Props = { filter: ClientFilter; onClose: () => void };

function Preview({ path, filter, onClose }: Props & { path: string }) {
  // Each opening of the dialog gets a preview of its own.
  const [opening] = useState(Math.random);
  const { data: preview, error } = useSWRImmutable([path, opening], () => callApi<KillPreview>(path, "POST", filter), {
    shouldRetryOnError: false,
  });
  const [result, setResult] = useState<KillResult>();
  const [sort, setSort] = useState("-Idle");
  if (error) return <Failure error={error} />;
  if (result) return <Notice tone={result.problem ? "critical" : "fine"}>{describeKill(result)}</Notice>;
  if (!preview) return <p className="text-muted">Reading the client list…</p>;

  const { id, count, hosts, spared, targets } = preview;
  const sparing = spared > 0 && ` ${formatCount(spared, "replication link")} will be spared.`;
  if (count === 0) return <Notice tone="info">No connection that may be killed matches now.{sparing}</Notice>;
  return (
    <ActionForm
      danger
      label={`Kill ${formatCount(count, "connection")}`}
      pendingLabel="Killing…"
      action={() => callApi<KillResult>(`${path}/${id}`, "POST").then(setResult)}
      aside={<Button onClick={onClose}>Cancel</Button>}
    >
      <p className="wrap-anywhere">
        <strong>
          {formatCount(count, "connection")} on {formatCount(hosts, "host")}
        </strong>{" "}
        ({describeFilter(filter)}). Each is checked again just before, and stays open if it no longer matches.{sparing}
      </p>
      <VirtualTable
        label="Connections to kill"
        height={240}
        rows={targets}
        columns={COLUMNS}
        sort={sort}
        onSort={setSort}
      />
      {count > targets.length && <p className="text-muted">These are the first {targets.length}.</p>}
    </ActionForm>
  );
}

export function KillDialog(props: Props) {
  const { server, serverId } = useServer();
  const path = `/api/servers/${serverId}`;
  const allow = () => callApi(path, "PATCH", { allowKill: true }).then(() => mutate(path));
  return (
    <Dialog title={`Kill connections on ${server.name}`} onClose={props.onClose}>
      {server.options.allowKill ? (
        <Preview {...props} path={`/api/servers/${server.id}/kills`} />
      ) : (
        <ActionForm
          label="Allow killing, and preview"
          action={allow}
          aside={<Button onClick={props.onClose}>Cancel</Button>}
        >
          <p>
            Poolglass changes nothing on this server until you allow it. This permits CLIENT KILL, each time after a
            preview and a confirmation. You can withdraw it in the server's settings.
          </p>
        </ActionForm>
      )}
    </Dialog>
  );
}
