"use client";

import { AdminOnly } from "#components/auth/actor.tsx";
import { useServer } from "#components/servers/use-server.ts";
import { callApi, useAction, useApi } from "#components/ui/api.ts";
import { Button } from "#components/ui/button.tsx";
import { Failure } from "#components/ui/status.tsx";
import type { JudgedReport } from "#lib/keys/harm.ts";
import { formatCount, formatDuration, formatNumber } from "#lib/model/format.ts";
import type { KeysOverview, ScanChoices } from "#lib/model/keys.ts";
import { SECOND } from "#lib/model/time.ts";
import { keysApi } from "./links.tsx";
import { NoReport } from "./no-report.tsx";
import { ProgressCard } from "./progress-card.tsx";
import { ReportBrowser, useReportChoice } from "./report-browser.tsx";
import { ReportView } from "./report-view.tsx";
import { CustomScan, KeySettingsDialog } from "./scan-dialogs.tsx";
import { UploadButton, UploadStatus } from "./upload.tsx";
import { useUpload } from "./use-upload.ts";

function ReportSoFar({ serverId }: { serverId: string }) {
  const { data } = useApi<JudgedReport>(`${keysApi(serverId)}/scan`, { everyMs: 2 * SECOND });
  return data && <ReportView report={data} serverId={serverId} />;
}

export function ServerKeys({ initial }: { initial: KeysOverview }) {
  const { server } = useServer();
  const api = keysApi(server.id);
  const { data = initial, mutate } = useApi(api, { everyMs: SECOND, initial });
  const { progress, problem, settings, reports } = data;
  const { choice, show } = useReportChoice();
  const upload = useUpload(server.id, (id) => mutate().then(() => show(id)));
  const { run, pending, error } = useAction();
  const change = (path: string, method: string, body?: object) =>
    callApi(api + path, method, body).then(() => mutate());
  const start = (choices?: ScanChoices) => change("/scan", "POST", choices).then(() => void show(null));
  const isBusy = pending || progress !== null;
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <AdminOnly>
          <Button variant="primary" disabled={isBusy} onClick={() => run(start)}>
            Scan now
          </Button>
        </AdminOnly>
        <CustomScan start={start} disabled={isBusy} />
        <UploadButton upload={upload} />
        <KeySettingsDialog settings={settings} save={(changes) => change("", "PATCH", changes)} />
        {settings.scanEveryHours > 0 && (
          <span className="text-muted">A scan runs every {formatDuration(settings.scanEveryHours * 3600)}.</span>
        )}
      </div>
      <Failure error={error ?? problem} />
      <UploadStatus upload={upload} />
      {progress && (
        <ProgressCard
          title="Scanning"
          progress={progress}
          format={(keys) => (keys === progress.total ? formatCount(keys, "key") : formatNumber(keys))}
          actions={
            <AdminOnly>
              <Button onClick={() => run(() => change("/scan", "DELETE"))}>Stop, and keep what it found</Button>
            </AdminOnly>
          }
        />
      )}
      {progress && !choice.report ? (
        <ReportSoFar serverId={server.id} />
      ) : (
        <ReportBrowser reports={reports} serverId={server.id} onRemoved={mutate}>
          <NoReport />
        </ReportBrowser>
      )}
    </>
  );
}
