import type { Metadata } from "next";
import { load } from "#app/page-data.ts";
import { IncidentList } from "#components/incidents/incident-list.tsx";
import { PageHeading } from "#components/ui/page-heading.tsx";

export const metadata: Metadata = { title: "Incidents" };

export default async function IncidentsPage() {
  return (
    <>
      <PageHeading title="Incidents" hint="Frozen evidence. It outlives retention and the server itself." />
      <IncidentList incidents={await load(({ incidents }) => incidents.list())} />
    </>
  );
}
