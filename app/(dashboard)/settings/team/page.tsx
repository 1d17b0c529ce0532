import { loadAsAdmin } from "#app/page-data.ts";
import { TeamSettings } from "#components/settings/team.tsx";

export default function TeamSettingsPage() {
  return loadAsAdmin(async () => <TeamSettings />);
}
