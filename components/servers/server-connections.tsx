"use client";

import { useIsAdmin } from "#components/auth/actor.tsx";
import { ConnectionsView } from "#components/connections/connections-view.tsx";
import { MomentPicker } from "#components/connections/moment-picker.tsx";
import { useClientFilter } from "#components/connections/use-client-filter.ts";
import { useClientList, useMoment } from "#components/connections/use-client-list.ts";
import { VerdictList } from "#components/findings/verdict-list.tsx";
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

/** What is wrong with the host that the list is narrowed to, so that the fix stays beside its rows. */
function HostFindings() {
  const [{ host }] = useClientFilter();
  const findings = useServer().node.findings.filter((finding) => finding.host === host);
  return <VerdictList label="Findings about this host" findings={findings} unfolded={0} />;
}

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
        <label className="flex items-center gap-2 text-muted">
          Go to a time
          <input
            type="datetime-local"
            className={`${controlClass} text-ink`}
            onChange={({ target }) => Date.parse(target.value) > 0 && setChosen(Date.parse(target.value))}
          />
        </label>
        <MomentPicker moments={data?.moments ?? []} shown={list?.at} onPick={setChosen} />
        {chosen !== null && <Button onClick={() => setChosen(null)}>Back to live</Button>}
      </div>
      <Failure error={error} />
      {node.clientsProblem && <Notice tone="warning">{node.clientsProblem}</Notice>}
      {chosen === null && <HostFindings />}
      {list ? (
        <Connections list={list} />
      ) : (
        !error && <EmptyState title={list === null ? "No client list yet" : "Loading…"} />
      )}
    </>
  );
}
