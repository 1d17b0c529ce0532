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
    <div className="flex max-w-3xl flex-col gap-4">
      <PageHeading title="Settings" />
      <Tabs
        label="Settings"
        look="pills"
        tabs={Object.entries(pages).map(([path, label]) => ({ href: `/settings${path}`, label }))}
      />
      {children}
    </div>
  );
}
