import type { Metadata } from "next";
import { loadAsAdmin } from "#app/page-data.ts";
import { Channels } from "#components/settings/channels.tsx";

export const metadata: Metadata = { title: "Alerts" };

export default async function AlertSettingsPage() {
  const { servers } = await loadAsAdmin(({ servers }) => servers.fleet());
  return <Channels servers={servers.map(({ id, name }) => ({ id, name }))} />;
}
