import type { Metadata } from "next";
import { load } from "#app/page-data.ts";
import { IncidentList } from "#components/incidents/incident-list.tsx";
import { PageHeading } from "#components/ui/page-heading.tsx";

export const metadata: Metadata = { title: "Incidents" };

export default async function IncidentsPage() {
  return (
    <>
      <PageHeading
        title="Incidents"
        hint="Each keeps the findings, charts and connections of its moment, and can be shared by link."
      />
      <IncidentList incidents={await load(({ incidents }) => incidents.list())} />
    </>
  );
}
