import type { Metadata } from "next";
import { loadAsAdmin } from "#app/page-data.ts";
import { AuditLog } from "#components/settings/audit-log.tsx";
import { Card } from "#components/ui/card.tsx";

export const metadata: Metadata = { title: "Audit log" };

export default function AuditPage() {
  return loadAsAdmin(async () => (
    <Card title="Audit log" hint="The latest 200 changes. The API has them all.">
      <AuditLog />
    </Card>
  ));
}
