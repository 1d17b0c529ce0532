"use client";

import { withRange } from "#components/charts/range.ts";
import { RangePicker } from "#components/charts/range-picker.tsx";
import { Timeline } from "#components/charts/timeline.tsx";
import { useRangeChoice } from "#components/charts/use-range-choice.ts";
import { useServer } from "#components/servers/use-server.ts";
import { callApi, useApi } from "#components/ui/api.ts";
import { EmptyState } from "#components/ui/empty-state.tsx";
import { Failure } from "#components/ui/status.tsx";
import type { KeyHistory, WatchStatus } from "#lib/model/key-watch.ts";
import { SECOND } from "#lib/model/time.ts";
import { keysApi } from "./links.tsx";
import { WatchCard } from "./watch-card.tsx";
import { AddWatch } from "./watch-forms.tsx";

export function Watches() {
  const { server } = useServer();
  const { choice, zoom, refreshMs } = useRangeChoice();
  const api = `${keysApi(server.id)}/watches`;

  const { data, error, mutate } = useApi<{ watches: WatchStatus[]; history: KeyHistory }>(withRange(api, choice), {
    everyMs: refreshMs(2 * SECOND),
  });
  const send = (path: string, method: string, body?: object) => callApi(api + path, method, body).then(() => mutate());
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <AddWatch save={(body) => send("", "POST", body)} />
        {data && data.watches.length > 0 && <RangePicker shown={data.history} />}
      </div>
      <Failure error={error} />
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
