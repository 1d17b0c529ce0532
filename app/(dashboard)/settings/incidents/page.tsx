import type { Metadata } from "next";
import { loadAsAdmin } from "#app/page-data.ts";
import { ShareList } from "#components/incidents/share-list.tsx";
import { SettingsForm } from "#components/settings/settings-form.tsx";
import { Card } from "#components/ui/card.tsx";

export const metadata: Metadata = { title: "Incidents" };

export default async function IncidentSettingsPage() {
  return (
    <>
      <Card title="Incidents">
        <SettingsForm group="incidents" settings={await loadAsAdmin(({ settings }) => settings.read())} />
      </Card>
      <Card title="Share links">
        <ShareList path="/api/shares" />
      </Card>
    </>
  );
}
