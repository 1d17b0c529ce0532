import { loadAsAdmin } from "#app/page-data.ts";
import { Labels } from "#components/labels/labels.tsx";

export default function LabelsPage() {
  return loadAsAdmin(async () => <Labels />);
}
