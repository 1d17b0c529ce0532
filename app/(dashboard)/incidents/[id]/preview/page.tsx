import type { Metadata } from "next";
import { load } from "#app/page-data.ts";
import { IncidentView } from "#components/incidents/incident-view.tsx";
import { Notice } from "#components/ui/status.tsx";

export const metadata: Metadata = { title: "Preview" };

export default async function PreviewPage({ params, searchParams }: PageProps<"/incidents/[id]/preview">) {
  const masksAddresses = (await searchParams).masksAddresses === "true";
  const incident = await load(async ({ incidents }) =>
    incidents.masked({ incidentId: (await params).id, masksAddresses }),
  );
  return (
    <>
      <Notice tone="info">This is what the reader of a link will see. No link has been made.</Notice>
      <IncidentView
        incident={incident}
        clientsPath={`/api/incidents/${incident.id}/clients?masksAddresses=${masksAddresses}`}
      />
    </>
  );
}
