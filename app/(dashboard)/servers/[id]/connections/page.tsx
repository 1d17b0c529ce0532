import type { Metadata } from "next";
import { ByScope } from "#components/servers/by-scope.tsx";
import { ClusterConnections } from "#components/servers/cluster-connections.tsx";
import { ServerConnections } from "#components/servers/server-connections.tsx";

export const metadata: Metadata = { title: "Connections" };

export default function ConnectionsPage() {
  return (
    <ByScope whole={<ClusterConnections />}>
      <ServerConnections />
    </ByScope>
  );
}
