import { withRange } from "#components/charts/range.ts";
import { RangePicker } from "#components/charts/range-picker.tsx";
import { Timeline } from "#components/charts/timeline.tsx";
import { useRangeChoice } from "#components/charts/use-range-choice.ts";
import { useApi } from "#components/ui/api.ts";
import { Card } from "#components/ui/card.tsx";
import { LocalTime } from "#components/ui/local-time.tsx";
import { Table } from "#components/ui/table.tsx";
import { formatLength } from "#lib/keys/key-types.ts";
import { formatBytes } from "#lib/model/format.ts";
import { type KeyHistory, WATCH_STEP_MS } from "#lib/model/key-watch.ts";
import type { Inspection, KeyRef } from "#lib/model/keys.ts";
import { KeyCharts } from "./key-charts.tsx";
import { keysApi, queryOf } from "./links.tsx";

type Props = { serverId: string; subject: KeyRef; sightings: Inspection["sightings"] };

export function KeyPast({ serverId, subject, sightings }: Props) {
  const { choice, isLive, zoom } = useRangeChoice();
  const path = withRange(`${keysApi(serverId)}/history?${queryOf(subject)}`, choice);
  const { data: history } = useApi<KeyHistory>(path, { everyMs: isLive ? WATCH_STEP_MS : 0 });
  const hasPoints = history?.keys.some(({ length, bytes }) => [...length, ...bytes].some((value) => value !== null));
  return (
    <Card title="History" actions={history && <RangePicker shown={history} />}>
      {history && hasPoints && (
        <Timeline from={history.from} to={history.to} onZoom={zoom}>
          <KeyCharts history={history} />
        </Timeline>
      )}
      {history && !hasPoints && <p className="text-muted">This key was not watched in this range.</p>}
      {sightings.length > 0 && (
        <div className="mt-3">
          <Table label="In reports" head={["In the report of", "Memory", "Length"]}>
            {sightings.map((seen) => (
              <tr key={seen.reportId}>
                <th scope="row">
                  <LocalTime at={seen.at} />
                </th>
                <td>{formatBytes(seen.bytes)}</td>
                <td>{formatLength(seen)}</td>
              </tr>
            ))}
          </Table>
        </div>
      )}
    </Card>
  );
}
