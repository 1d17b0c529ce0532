"use client";

import { clientListPath } from "#components/connections/use-client-list.ts";
import { callApi, useAction } from "#components/ui/api.ts";
import { Button } from "#components/ui/button.tsx";
import { CopyButton } from "#components/ui/copy-button.tsx";
import { download } from "#components/ui/download.ts";
import { incidentToMarkdown } from "#lib/findings/markdown.ts";
import { fromColumns } from "#lib/model/client-columns.ts";
import type { Incident } from "#lib/model/incident.ts";

/** They export what this reader can see, so a shared page's exports are as masked as the page. */
export function ExportButtons({ incident, clientsPath }: { incident: Incident; clientsPath: string }) {
  const { run, pending, error } = useAction();
  async function downloadJson() {
    const clientLists = await Array.fromAsync(incident.moments, async ({ at }) =>
      fromColumns(await callApi(clientListPath(clientsPath, at))),
    );
    download(`incident-${incident.id}.json`, "application/json", JSON.stringify({ ...incident, clientLists }));
  }
  return (
    <>
      <CopyButton label="Copy as Markdown" text={incidentToMarkdown(incident)} />
      <Button onClick={() => print()}>Print</Button>
      <Button disabled={pending} onClick={() => run(downloadJson)}>
        Download JSON
      </Button>
      {error && <p className="text-critical">{error}</p>}
    </>
  );
}
