import { ServerSettings } from "#components/servers/server-settings.tsx";

export default function ServerSettingsPage() {
  return <ServerSettings />;
}
