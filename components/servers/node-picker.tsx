"use client";

import { usePathname, useRouter } from "next/navigation";
import { controlClass } from "#components/ui/field.tsx";
import type { NodeStatus } from "#lib/model/server.ts";
import { refTo } from "#lib/model/topology.ts";
import { useServer } from "./use-server.ts";

export const roleOf = ({ state, role }: NodeStatus) => {
  if (state.kind !== "up") return state.kind;
  return role === "master" ? "primary" : "replica";
};

/** Opens the same page, with the same range and filters, for another node. */
export function NodePicker() {
  const { server, node, serverId, isWholeCluster } = useServer();
  const [router, pathname] = [useRouter(), usePathname()];
  const open = (ref: string) => router.push(pathname.replace(/^\/servers\/[^/]+/, `/servers/${ref}`) + location.search);
  return (
    <select
      aria-label="Node"
      className={`${controlClass} mb-2 max-w-full`}
      value={isWholeCluster ? serverId : refTo(serverId, node.id)}
      onChange={({ target }) => open(target.value)}
    >
      {server.kind === "cluster" && <option value={serverId}>Whole cluster</option>}
      {server.nodes.map((each) => (
        <option key={each.id} value={refTo(serverId, each.id)}>
          {each.address} · {roleOf(each)}
        </option>
      ))}
    </select>
  );
}
