"use client";

import { useIsAdmin } from "#components/auth/actor.tsx";
import { ConnectionsView } from "#components/connections/connections-view.tsx";
import { MomentPicker } from "#components/connections/moment-picker.tsx";
import { useClientList, useMoment } from "#components/connections/use-client-list.ts";
import { useApi } from "#components/ui/api.ts";
import { Button } from "#components/ui/button.tsx";
import { EmptyState } from "#components/ui/empty-state.tsx";
import { controlClass } from "#components/ui/field.tsx";
import { LocalTime } from "#components/ui/local-time.tsx";
import { Failure, Notice } from "#components/ui/status.tsx";
import { formatDuration } from "#lib/model/format.ts";
import type { ClientMoment } from "#lib/model/incident.ts";
import { KillableConnections } from "./killable-connections.tsx";
import { useServer } from "./use-server.ts";

export function ServerConnections() {
  const { server, node } = useServer();
  const [chosen, setChosen] = useMoment();
  // The status says when there is a new list, so the list itself needs no polling.
  const at = chosen ?? node.clients?.at ?? null;
  const path = `/api/servers/${server.id}`;
  const { list, error } = useClientList(`${path}/clients`, at);
  const { data } = useApi<{ moments: ClientMoment[] }>(`${path}/moments${at === null ? "" : `?at=${at}`}`);
  const isLive = chosen === null && node.state.kind === "up" && !node.clientsProblem;
  const Connections = useIsAdmin() && chosen === null ? KillableConnections : ConnectionsView;
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <p className="mr-auto text-muted">
          {list && (
            <>
              {isLive ? "Live, read at " : "As it was at "}
              <LocalTime at={list.at} style={isLive ? "secondAndZone" : "dayAndZone"} />
              {!isLive && `, ${formatDuration(Math.max(0, Math.round((Date.now() - list.at) / 1000)))} ago`}
            </>
          )}
        </p>
        <input
          type="datetime-local"
          aria-label="Go to a time"
          className={controlClass}
          onChange={({ target }) => Date.parse(target.value) > 0 && setChosen(Date.parse(target.value))}
        />
        <MomentPicker moments={data?.moments ?? []} shown={list?.at} onPick={setChosen} />
        {chosen !== null && <Button onClick={() => setChosen(null)}>Back to live</Button>}
      </div>
      <Failure error={error} />
      {node.clientsProblem && <Notice tone="warning">{node.clientsProblem}</Notice>}
      {list ? <Connections list={list} /> : <EmptyState title={list === null ? "No client list yet" : "Loading…"} />}
    </>
  );
}
