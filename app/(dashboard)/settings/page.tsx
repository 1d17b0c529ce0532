import type { Metadata } from "next";
import { load } from "#app/page-data.ts";
import { Labels } from "#components/labels/labels.tsx";
import { SettingsForm } from "#components/settings/settings-form.tsx";
import { Card } from "#components/ui/card.tsx";
import { PageHeading } from "#components/ui/page-heading.tsx";
import { formatBytes } from "#lib/model/format.ts";

export const metadata: Metadata = { title: "Settings" };

export default async function SettingsPage() {
  const [settings, bytes] = await load(({ settings }) => Promise.all([settings.read(), settings.databaseBytes()]));
  return (
    <div className="flex max-w-3xl flex-col gap-4">
      <PageHeading title="Settings" />
      <Card
        title="Collection and history"
        hint={`The database holds ${formatBytes(bytes)}. A shorter time or a lower cap deletes history at once.`}
      >
        <SettingsForm settings={settings} />
      </Card>
      <Labels />
    </div>
  );
}
