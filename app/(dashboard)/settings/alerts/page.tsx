import { loadAsAdmin } from "#app/page-data.ts";
import { Channels } from "#components/settings/channels.tsx";

export default async function AlertSettingsPage() {
  const { servers } = await loadAsAdmin(({ servers }) => servers.fleet());
  return <Channels servers={servers.map(({ id, name }) => ({ id, name }))} />;
}
