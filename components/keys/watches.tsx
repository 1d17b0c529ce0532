"use client";

import { useMemo } from "react";
import { withRange } from "#components/charts/range.ts";
import { RangePicker } from "#components/charts/range-picker.tsx";
import { Timeline } from "#components/charts/timeline.tsx";
import { useRangeChoice } from "#components/charts/use-range-choice.ts";
import { useServer } from "#components/servers/use-server.ts";
import { callApi, useApi } from "#components/ui/api.ts";
import { Card } from "#components/ui/card.tsx";
import { ConfirmButton } from "#components/ui/confirm-button.tsx";
import { EmptyState } from "#components/ui/empty-state.tsx";
import { Notice, StatusIcon } from "#components/ui/status.tsx";
import { Table } from "#components/ui/table.tsx";
import { formatMeasure, isOver, outlookOf } from "#lib/keys/watch-wording.ts";
import type { KeyHistory, WatchedKey, WatchStatus } from "#lib/model/key-watch.ts";
import { clamp } from "#lib/model/math.ts";
import { MINUTE, SECOND } from "#lib/model/time.ts";
import { KeyCharts } from "./key-charts.tsx";
import { KeyName, keysApi } from "./links.tsx";
import { AddWatch, ChangeThreshold } from "./watch-forms.tsx";

function KeyRow({ watch, watched, serverId }: { watch: WatchStatus; watched: WatchedKey; serverId: string }) {
  const { key, type, growthPerSecond, crossesAt } = watched;
  const value = watched[watch.measure];
  const tone = value === null ? "unknown" : isOver(watch, watched) ? "warning" : crossesAt ? "info" : "fine";
  return (
    <tr>
      <th scope="row" className="max-w-64 truncate">
        <KeyName serverId={serverId} db={watch.db} name={key} />
      </th>
      <td>{value === null ? "–" : type === null && value === 0 ? "no such key" : formatMeasure(watch, type, value)}</td>
      <td>
        <span className="flex gap-2">
          <StatusIcon tone={tone} />
          {value === null ? "Not read" : outlookOf(watch, watched, Date.now())}
        </span>
      </td>
      <td>{growthPerSecond ? `+${formatMeasure(watch, type, 60 * growthPerSecond)}` : "–"}</td>
    </tr>
  );
}

type Props = {
  watch: WatchStatus;
  history: KeyHistory;
  serverId: string;
  change: (method: string, body?: object) => Promise<unknown>;
};

function WatchCard({ watch, history, serverId, change }: Props) {
  const { key, db, keys, notes, threshold } = watch;
  const own = useMemo(
    () => ({
      ...history,
      keys: keys.flatMap((watched) => history.keys.find((each) => each.db === db && each.key === watched.key) ?? []),
    }),
    [history, keys, db],
  );
  return (
    <Card
      className="wrap-anywhere"
      title={key || '""'}
      hint={[
        `Database ${db}. The threshold is ${formatMeasure(watch, keys[0]?.type ?? null, threshold)}.`,
        ...notes,
      ].join(" ")}
      actions={
        <div className="flex gap-2">
          <ChangeThreshold watch={watch} save={(body) => change("PATCH", body)} />
          <ConfirmButton label="Stop watching" action={() => change("DELETE")}>
            Stop watching {key}? The key itself is not affected.
          </ConfirmButton>
        </div>
      }
    >
      {keys.length > 0 && (
        <>
          <div className="mb-3 overflow-x-auto whitespace-nowrap">
            <Table label={`Keys of ${key}`} head={["Key", "Now", "Forecast", "Growth a minute"]}>
              {keys.map((watched) => (
                <KeyRow key={watched.key} {...{ watch, watched, serverId }} />
              ))}
            </Table>
          </div>
          <KeyCharts history={own} watch={watch} />
        </>
      )}
    </Card>
  );
}

export function Watches() {
  const { server } = useServer();
  const { choice, isLive, zoom } = useRangeChoice();
  const api = `${keysApi(server.id)}/watches`;
  const everyMs = isLive ? clamp(choice.last, 2 * SECOND, MINUTE) : 0;
  const { data, error, mutate } = useApi<{ watches: WatchStatus[]; history: KeyHistory }>(withRange(api, choice), {
    everyMs,
  });
  const send = (path: string, method: string, body?: object) => callApi(api + path, method, body).then(() => mutate());
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <AddWatch save={(body) => send("", "POST", body)} />
        {data && data.watches.length > 0 && <RangePicker shown={data.history} />}
      </div>
      {error && <Notice tone="critical">{error.message}</Notice>}
      {data?.watches.length === 0 && (
        <EmptyState title="No key is watched">
          A watch charts a key's length and memory every five seconds, with commands that take constant time, and
          forecasts when it will pass a threshold. Add one here, or from a report.
        </EmptyState>
      )}
      {data && (
        <Timeline from={data.history.from} to={data.history.to} onZoom={zoom}>
          {data.watches.map((watch) => (
            <WatchCard
              key={watch.id}
              watch={watch}
              history={data.history}
              serverId={server.id}
              change={(method, body) => send(`/${watch.id}`, method, body)}
            />
          ))}
        </Timeline>
      )}
    </>
  );
}
