import type { Metadata } from "next";
import { load } from "#app/page-data.ts";
import { IncidentActions } from "#components/incidents/incident-actions.tsx";
import { IncidentView } from "#components/incidents/incident-view.tsx";

export const metadata: Metadata = { title: "Incident" };

export default async function IncidentPage({ params }: PageProps<"/incidents/[id]">) {
  const incident = await load(async ({ incidents }) => incidents.get((await params).id));
  const { id } = incident;
  return (
    <IncidentView
      incident={incident}
      clientsPath={`/api/incidents/${id}/clients`}
      actions={<IncidentActions id={id} isOpen={incident.isOpen} />}
    />
  );
}
