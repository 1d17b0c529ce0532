import { useMemo } from "react";
import { Card } from "#components/ui/card.tsx";
import { ConfirmButton } from "#components/ui/confirm-button.tsx";
import { Scroller } from "#components/ui/scroller.tsx";
import { StatusIcon } from "#components/ui/status.tsx";
import { Table } from "#components/ui/table.tsx";
import { formatMeasure, isOver, outlookOf } from "#lib/keys/watch-wording.ts";
import type { KeyHistory, WatchedKey, WatchStatus } from "#lib/model/key-watch.ts";
import { KeyCharts } from "./key-charts.tsx";
import { KeyName } from "./links.tsx";
import { ChangeThreshold } from "./watch-forms.tsx";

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

export function WatchCard({ watch, history, serverId, change }: Props) {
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
          <Scroller className="mb-3 whitespace-nowrap">
            <Table label={`Keys of ${key}`} head={["Key", "Now", "Forecast", "Growth a minute"]}>
              {keys.map((watched) => (
                <KeyRow key={watched.key} {...{ watch, watched, serverId }} />
              ))}
            </Table>
          </Scroller>
          <KeyCharts history={own} watch={watch} />
        </>
      )}
    </Card>
  );
}
