"use client";

import { useApi } from "#components/ui/api.ts";
import { EmptyState } from "#components/ui/empty-state.tsx";
import { PageHeading } from "#components/ui/page-heading.tsx";
import type { ReportHeading } from "#lib/model/keys.ts";
import { ReportBrowser, useReportChoice } from "./report-browser.tsx";
import { UploadButton, UploadStatus } from "./upload.tsx";
import { useUpload } from "./use-upload.ts";

export function Dumps({ initial }: { initial: { reports: ReportHeading[] } }) {
  const { data = initial, mutate } = useApi("/api/key-reports", { initial });
  const { show } = useReportChoice();
  const upload = useUpload(undefined, (id) => mutate().then(() => show(id)));
  return (
    <>
      <PageHeading
        title="RDB files"
        hint="Find the big keys in a dump, with no server to connect to."
        actions={<UploadButton upload={upload} isPrimary />}
      />
      <UploadStatus upload={upload} />
      <ReportBrowser reports={data.reports} onRemoved={mutate}>
        <EmptyState title="No file has been read yet">
          Give a dump of any size from Redis or Valkey, gzipped or not. It is read as it arrives, and only its report is
          kept.
        </EmptyState>
      </ReportBrowser>
    </>
  );
}
