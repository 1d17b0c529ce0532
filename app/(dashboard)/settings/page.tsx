import { loadAsAdmin } from "#app/page-data.ts";
import { SettingsForm } from "#components/settings/settings-form.tsx";
import { Card } from "#components/ui/card.tsx";
import { formatBytes } from "#lib/model/format.ts";

export default async function HistorySettingsPage() {
  const [settings, bytes] = await loadAsAdmin(({ settings }) =>
    Promise.all([settings.read(), settings.databaseBytes()]),
  );
  return (
    <Card
      title="Collection and history"
      hint={`The database holds ${formatBytes(bytes)}. A shorter time or a lower cap deletes history at once.`}
    >
      <SettingsForm group="history" settings={settings} />
    </Card>
  );
}
