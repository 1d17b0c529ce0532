import type { Metadata } from "next";
import { Diagnose } from "#components/diagnose/diagnose.tsx";
import { PageHeading } from "#components/ui/page-heading.tsx";

export const metadata: Metadata = { title: "Diagnose" };

export default function DiagnosePage() {
  return (
    <>
      <PageHeading
        title="Diagnose"
        hint="Paste the output of CLIENT LIST or INFO, or a pool's configuration. Two INFO outputs give rates."
      />
      <Diagnose />
    </>
  );
}
