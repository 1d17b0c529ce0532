import { loadAsAdmin } from "#app/page-data.ts";
import { ServerSettings } from "#components/servers/server-settings.tsx";

export default function ServerSettingsPage() {
  return loadAsAdmin(async () => <ServerSettings />);
}
