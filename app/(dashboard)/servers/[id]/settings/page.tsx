import type { Metadata } from "next";
import { loadAsAdmin } from "#app/page-data.ts";
import { ServerSettings } from "#components/servers/server-settings.tsx";

export const metadata: Metadata = { title: "Settings" };

export default function ServerSettingsPage() {
  return loadAsAdmin(async () => <ServerSettings />);
}
