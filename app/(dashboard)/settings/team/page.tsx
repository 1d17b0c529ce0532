import type { Metadata } from "next";
import { loadAsAdmin } from "#app/page-data.ts";
import { TeamSettings } from "#components/settings/team.tsx";

export const metadata: Metadata = { title: "Team" };

export default function TeamSettingsPage() {
  return loadAsAdmin(async () => <TeamSettings />);
}
