import type { Metadata } from "next";
import type { ReactNode } from "react";
import { currentActor } from "#app/page-data.ts";
import { PageHeading } from "#components/ui/page-heading.tsx";
import { Tabs } from "#components/ui/tabs.tsx";

export const metadata: Metadata = { title: { default: "Settings", template: "%s · Settings · Poolglass" } };

const FOR_ADMINS = {
  "": "History",
  "/incidents": "Incidents",
  "/alerts": "Alerts",
  "/labels": "Labels",
  "/team": "Team",
  "/audit": "Audit log",
};

export default async function SettingsLayout({ children }: { children: ReactNode }) {
  const pages = {
    ...((await currentActor())?.role === "admin" && FOR_ADMINS),
    "/status": "Status",
    "/account": "Account",
  };
  return (
    <>
      <PageHeading title="Settings" />
      <div className="grid items-start gap-x-6 gap-y-4 md:grid-cols-[10rem_minmax(0,52rem)]">
        <Tabs
          label="Settings"
          look="pills"
          className="md:flex-col"
          tabs={Object.entries(pages).map(([path, label]) => ({ href: `/settings${path}`, label }))}
        />
        <div className="flex min-w-0 flex-col gap-4">{children}</div>
      </div>
    </>
  );
}
