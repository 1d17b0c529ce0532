import type { Metadata } from "next";
import { loadAsAdmin } from "#app/page-data.ts";
import { Labels } from "#components/labels/labels.tsx";

export const metadata: Metadata = { title: "Labels" };

export default function LabelsPage() {
  return loadAsAdmin(async () => <Labels />);
}
