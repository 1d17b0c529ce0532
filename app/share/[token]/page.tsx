import type { Metadata } from "next";
import { orNotFound } from "#app/page-data.ts";
import { IncidentView } from "#components/incidents/incident-view.tsx";
import { Brand } from "#components/shell/brand.tsx";
import { Frame } from "#components/shell/frame.tsx";
import { LocalTime } from "#components/ui/local-time.tsx";
import { runtime } from "#lib/runtime/handle.ts";

export const metadata: Metadata = { title: "Shared incident", referrer: "no-referrer" };

export default async function SharedIncidentPage({ params }: PageProps<"/share/[token]">) {
  const { token } = await params;
  const { incident, expiresAt } = await orNotFound(runtime().incidents.shared(token));
  const header = (
    <>
      <Brand />
      <p className="ml-auto text-muted">
        Read-only, until <LocalTime at={expiresAt} style="day" />
      </p>
    </>
  );
  return (
    <Frame header={header}>
      <IncidentView incident={incident} clientsPath={`/api/shared/${token}/clients`} />
    </Frame>
  );
}
