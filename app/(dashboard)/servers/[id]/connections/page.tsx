import { ServerConnections } from "#components/servers/server-connections.tsx";

export default function ConnectionsPage() {
  return <ServerConnections />;
}
