"use client";

import type { ReactNode } from "react";
import { useIsAdmin } from "#components/auth/actor.tsx";
import { useApi } from "#components/ui/api.ts";
import { LocalTime } from "#components/ui/local-time.tsx";
import { PageHeading } from "#components/ui/page-heading.tsx";
import { Notice } from "#components/ui/status.tsx";
import { Tabs } from "#components/ui/tabs.tsx";
import type { ServerStatus } from "#lib/model/server.ts";
import { SECOND } from "#lib/model/time.ts";
import { ServerContext } from "./use-server.ts";

const PAGES = {
  "": "Overview",
  "/connections": "Connections",
  "/keys": "Keys",
  "/pool": "Pool",
  "/settings": "Settings",
};

/** What every page of one server has, and the status that they share. */
export function ServerFrame({ initial, children }: { initial: ServerStatus; children: ReactNode }) {
  const { data: server = initial, error } = useApi(`/api/servers/${initial.id}`, { everyMs: SECOND, initial });
  const isAdmin = useIsAdmin();
  const node = server.nodes[0];
  const facts = [
    node?.address === server.name ? null : node?.address,
    node?.product,
    node?.role === "slave" && "replica",
  ];
  const tabs = Object.entries(PAGES)
    .filter(([path]) => isAdmin || path !== "/settings")
    .map(([path, label]) => ({ href: `/servers/${server.id}${path}`, label }));
  return (
    <ServerContext value={server}>
      <div className="flex flex-wrap items-end justify-between gap-x-8 border-b">
        <div className="min-w-0 pb-2">
          <PageHeading title={server.name} hint={facts.filter(Boolean).join(" · ")} />
        </div>
        <Tabs label="Server" tabs={tabs} className="-mb-px" />
      </div>
      {error && <Notice tone="critical">{error.message} What follows is out of date.</Notice>}
      {node && "since" in node.state && (
        <Notice tone="critical">
          <p className="font-semibold">{node.state.message}</p>
          No samples since <LocalTime at={node.state.since} />. Poolglass keeps trying.
        </Notice>
      )}
      {children}
    </ServerContext>
  );
}
