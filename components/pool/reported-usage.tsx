"use client";

import Link from "next/link";
import { useQueryStates } from "nuqs";
import { withRange } from "#components/charts/range.ts";
import { RangePicker, useRangeChoice } from "#components/charts/range-picker.tsx";
import { useServer } from "#components/servers/use-server.ts";
import { useApi } from "#components/ui/api.ts";
import { buttonClass } from "#components/ui/button.tsx";
import { DialogButton } from "#components/ui/dialog.tsx";
import { EmptyState } from "#components/ui/empty-state.tsx";
import { Notice } from "#components/ui/status.tsx";
import { clamp } from "#lib/model/math.ts";
import { type PoolUsage, poolLabel } from "#lib/model/pool-usage.ts";
import { MINUTE, SECOND } from "#lib/model/time.ts";
import { refTo } from "#lib/model/topology.ts";
import { ReportedPools } from "./reported-pools.tsx";
import { ReportingSetup } from "./reporting-setup.tsx";
import { SUBJECT_PARSERS, withSubject } from "./subject.ts";
import { UsageCharts } from "./usage-charts.tsx";

/** What applications say of their own pools, beside what the server saw. */
export function ReportedUsage() {
  const {
    server: { id },
    serverId,
  } = useServer();
  const { choice, isLive, zoom } = useRangeChoice();
  const [{ pool }, setSubject] = useQueryStates(SUBJECT_PARSERS);
  const path = `/api/servers/${id}/pool-usage`;
  const everyMs = isLive ? clamp(10 * choice.last, 2 * SECOND, MINUTE) : 0;
  const { data, error } = useApi<PoolUsage>(withSubject(withRange(path, choice), { pool }), { everyMs });
  return (
    <>
      {error && <Notice tone="critical">{error.message}</Notice>}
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
            <Link
              prefetch={false}
              className={buttonClass("primary")}
              href={withSubject(
                `/servers/${data.shown.pool.node ? refTo(serverId, data.shown.pool.nodeId) : id}/pool`,
                { pool: data.shown.pool.id },
              )}
            >
              Size this pool
            </Link>
          </div>
          <UsageCharts usage={data.shown.usage} series={data.series} onZoom={zoom} />
        </>
      )}
    </>
  );
}
