import { ByScope } from "#components/servers/by-scope.tsx";
import { ClusterConnections } from "#components/servers/cluster-connections.tsx";
import { ServerConnections } from "#components/servers/server-connections.tsx";

export default function ConnectionsPage() {
  return (
    <ByScope whole={<ClusterConnections />}>
      <ServerConnections />
    </ByScope>
  );
}
