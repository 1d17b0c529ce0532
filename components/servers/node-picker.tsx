"use client";

import { usePathname, useRouter } from "next/navigation";
import { Select } from "#components/ui/field.tsx";
import { refTo } from "#lib/model/topology.ts";
import { roleOf } from "./describe-nodes.ts";
import { useServer } from "./use-server.ts";

/** Opens the same page, with the same range and filters, for another node. */
export function NodePicker() {
  const { server, node, serverId, isWholeCluster } = useServer();
  const [router, pathname] = [useRouter(), usePathname()];
  const open = (ref: string) => router.push(pathname.replace(/^\/servers\/[^/]+/, `/servers/${ref}`) + location.search);
  const nodes = server.nodes.map((each) => [refTo(serverId, each.id), `${each.address} · ${roleOf(each)}`] as const);
  return (
    <Select
      label="Node"
      className="mb-2"
      value={isWholeCluster ? serverId : refTo(serverId, node.id)}
      options={server.kind === "cluster" ? [[serverId, "Whole cluster"], ...nodes] : nodes}
      onPick={open}
    />
  );
}
