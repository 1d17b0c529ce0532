import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { currentActor, orNotFound } from "#app/page-data.ts";
import { IncidentView } from "#components/incidents/incident-view.tsx";
import { Brand } from "#components/shell/brand.tsx";
import { Frame } from "#components/shell/frame.tsx";
import { LocalTime } from "#components/ui/local-time.tsx";
import { isUserError } from "#lib/model/errors.ts";
import { runtime } from "#lib/runtime/handle.ts";

export const metadata: Metadata = { title: "Shared incident", robots: { index: false } };

export default async function SharedIncidentPage({ params }: PageProps<"/share/[token]">) {
  const { token } = await params;
  const { incidents } = runtime();
  const share = await orNotFound(incidents.openShare(token, (await currentActor()) !== null)).catch((error) =>
    isUserError(error)
      ? redirect(`/sign-in?${new URLSearchParams({ next: `/share/${token}` })}`)
      : Promise.reject(error),
  );
  const incident = await incidents.masked(share);
  const header = (
    <>
      <Brand />
      <p className="ml-auto text-muted">
        Read-only, until <LocalTime at={share.expiresAt} style="day" />
      </p>
    </>
  );
  return (
    <Frame header={header}>
      <IncidentView incident={incident} clientsPath={`/api/shared/${token}/clients`} />
    </Frame>
  );
}
