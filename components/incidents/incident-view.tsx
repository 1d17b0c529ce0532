"use client";

import type { ReactNode } from "react";
import { useIsAdmin } from "#components/auth/actor.tsx";
import { useRangeChoice } from "#components/charts/use-range-choice.ts";
import { ConnectionsView } from "#components/connections/connections-view.tsx";
import { MomentPicker } from "#components/connections/moment-picker.tsx";
import { useClientList, useMoment } from "#components/connections/use-client-list.ts";
import { HistoryCharts } from "#components/history/history-charts.tsx";
import { Button } from "#components/ui/button.tsx";
import { TimeSpan } from "#components/ui/local-time.tsx";
import { PageHeading } from "#components/ui/page-heading.tsx";
import { Failure } from "#components/ui/status.tsx";
import type { ClientMoment, Incident, Recording } from "#lib/model/incident.ts";
import { ExportButtons } from "./export-buttons.tsx";
import { IncidentAccount } from "./incident-account.tsx";
import { Notes } from "./notes.tsx";

function FrozenCharts({ history }: { history: Recording }) {
  const { choice, zoom, follow } = useRangeChoice();
  const zoomed =
    choice.from !== null && choice.to !== null && choice.from < choice.to
      ? { from: choice.from, to: choice.to }
      : undefined;
  return (
    <>
      {zoomed && (
        <div className="flex items-center gap-2 text-muted">
          <Button onClick={() => follow()}>Show the whole incident</Button>
          <TimeSpan {...zoomed} />
        </div>
      )}
      <HistoryCharts history={history} range={zoomed} onZoom={zoom} />
    </>
  );
}

function FrozenConnections({ moments, path }: { moments: ClientMoment[]; path: string }) {
  const [at, setAt] = useMoment();
  const { list, error } = useClientList(path, at);
  return (
    <>
      <div className="mt-2 flex flex-wrap items-center justify-between gap-2">
        <h2 className="font-semibold text-base">Connections</h2>
        {moments.length > 1 && <MomentPicker moments={moments} shown={list?.at} onPick={setAt} />}
      </div>
      <Failure error={error} />
      {list && <ConnectionsView list={list} />}
    </>
  );
}

/** `actions` are the owner's, who may also write notes. A shared page has none. */
type Props = { incident: Incident; clientsPath: string; actions?: ReactNode };

export function IncidentView({ incident, clientsPath, actions }: Props) {
  const { title, serverName, from, to, history, moments, isOpen } = incident;
  const isAdmin = useIsAdmin();
  return (
    <>
      <PageHeading
        title={title}
        hint={
          <>
            {isOpen && <span className="font-medium text-critical">Still open · </span>}
            {serverName} · <TimeSpan from={from} to={to} />
          </>
        }
        actions={
          <div className="flex flex-wrap items-center gap-2 print:hidden">
            <ExportButtons incident={incident} clientsPath={clientsPath} />
            {actions}
          </div>
        }
      />
      <IncidentAccount incident={incident} />
      <Notes incident={incident} canWrite={isAdmin && Boolean(actions)} />
      {history && <FrozenCharts history={history} />}
      {moments.length > 0 && <FrozenConnections moments={moments} path={clientsPath} />}
    </>
  );
}
