"use client";

import type { ReactNode } from "react";
import { useIsAdmin } from "#components/auth/actor.tsx";
import { useApi } from "#components/ui/api.ts";
import { Link } from "#components/ui/link.tsx";
import { PageHeading } from "#components/ui/page-heading.tsx";
import { Notice } from "#components/ui/status.tsx";
import { Tabs } from "#components/ui/tabs.tsx";
import type { ServerStatus } from "#lib/model/server.ts";
import { SECOND } from "#lib/model/time.ts";
import { refTo } from "#lib/model/topology.ts";
import { describeNodes } from "./describe-nodes.ts";
import { NodePicker } from "./node-picker.tsx";
import { Outages } from "./outages.tsx";
import { ServerContext } from "./use-server.ts";

const PAGES = {
  "": "Overview",
  "/connections": "Connections",
  "/keys": "Keys",
  "/pool": "Pool",
  "/settings": "Settings",
};

type Props = { initial: ServerStatus; nodeId: number | undefined; children: ReactNode };

/** What every page of one server has, and the status that they share. */
export function ServerFrame({ initial, nodeId, children }: Props) {
  const { data: server = initial, error } = useApi(`/api/servers/${initial.id}`, { everyMs: SECOND, initial });
  const isAdmin = useIsAdmin();
  const node = nodeId === undefined ? server.nodes[0] : server.nodes.find(({ id }) => id === nodeId);
  if (!node) {
    return (
      <Notice tone="info">
        That node is not part of <Link href={`/servers/${server.id}`}>{server.name}</Link> now.
      </Notice>
    );
  }
  const id = nodeId === undefined ? server.id : refTo(server.id, nodeId);
  const isWholeCluster = server.kind === "cluster" && nodeId === undefined;
  const facts = [
    !isWholeCluster && node.address !== server.name && node.address,
    node.product,
    !isWholeCluster && node.role === "slave" && "replica",
    describeNodes(server),
  ];
  const tabs = Object.entries(PAGES)
    .filter(([path]) => isAdmin || path !== "/settings")
    .map(([path, label]) => ({ href: `/servers/${id}${path}`, label }));
  return (
    <ServerContext value={{ server: { ...server, id }, node, serverId: server.id, isWholeCluster }}>
      <div className="flex flex-wrap items-end justify-between gap-x-8 border-b">
        <div className="mr-auto min-w-0 pb-2">
          <PageHeading title={server.name} hint={facts.filter(Boolean).join(" · ")} />
        </div>
        {server.kind !== "single" && <NodePicker />}
        <Tabs label="Server" tabs={tabs} className="-mb-px" />
      </div>
      {error && <Notice tone="critical">{error.message} What follows is out of date.</Notice>}
      <Outages server={server} nodes={nodeId === undefined ? server.nodes : [node]} />
      {children}
    </ServerContext>
  );
}
