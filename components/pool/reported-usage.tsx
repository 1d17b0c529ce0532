"use client";

import { useQueryStates } from "nuqs";
import { withRange } from "#components/charts/range.ts";
import { RangePicker } from "#components/charts/range-picker.tsx";
import { useRangeChoice } from "#components/charts/use-range-choice.ts";
import { useServer } from "#components/servers/use-server.ts";
import { useApi } from "#components/ui/api.ts";
import { buttonClass } from "#components/ui/button.tsx";
import { DialogButton } from "#components/ui/dialog.tsx";
import { EmptyState } from "#components/ui/empty-state.tsx";
import { Link } from "#components/ui/link.tsx";
import { Failure } from "#components/ui/status.tsx";
import { type PoolUsage, poolLabel, type ReportedPool } from "#lib/model/pool-usage.ts";
import { SECOND } from "#lib/model/time.ts";
import { refTo } from "#lib/model/topology.ts";
import { ReportedPools } from "./reported-pools.tsx";
import { ReportingSetup } from "./reporting-setup.tsx";
import { SUBJECT_PARSERS, withSubject } from "./subject.ts";
import { UsageCharts } from "./usage-charts.tsx";

/** What applications say of their own pools, beside what the server saw. */
export function ReportedUsage() {
  const { server, serverId } = useServer();
  const { choice, zoom, refreshMs } = useRangeChoice();
  const [{ pool }, setSubject] = useQueryStates(SUBJECT_PARSERS);
  const path = `/api/servers/${server.id}/pool-usage`;
  const everyMs = refreshMs(3 * SECOND);
  const { data, error } = useApi<PoolUsage>(withSubject(withRange(path, choice), { pool }), { everyMs });
  const labOf = ({ id, node, nodeId }: ReportedPool) =>
    withSubject(`/servers/${node ? refTo(serverId, nodeId) : server.id}/pool`, { pool: id });
  return (
    <>
      <Failure error={error} />
      {data && (
        <div className="flex flex-wrap items-center justify-between gap-2">
          <RangePicker shown={data.series} />
          <DialogButton label="Set up reporting" variant={data.shown ? "plain" : "primary"}>
            {() => <ReportingSetup path={`${path}/token`} />}
          </DialogButton>
        </div>
      )}
      {data && !data.shown && (
        <EmptyState title="No pool has reported in this range">
          Redis cannot see how long a connection is held, or who waits for one. An application can report that every few
          seconds; it is then charted here, and replaces the guesses when you size the pool.
        </EmptyState>
      )}
      {data?.shown && (
        <>
          <ReportedPools pools={data.pools} shownId={data.shown.pool.id} onShow={(pool) => setSubject({ pool })} />
          <div className="flex flex-wrap items-center justify-between gap-2">
            <h2 className="wrap-anywhere font-semibold text-base">{poolLabel(data.shown.pool)}</h2>
            <Link className={buttonClass("primary")} href={labOf(data.shown.pool)}>
              Size this pool
            </Link>
          </div>
          <UsageCharts usage={data.shown.usage} series={data.series} onZoom={zoom} />
        </>
      )}
    </>
  );
}
