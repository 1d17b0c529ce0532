import { SaveIncident } from "#components/incidents/save-incident.tsx";
import { callApi } from "#components/ui/api.ts";
import type { Finding } from "#lib/model/finding.ts";
import type { TimeRange } from "#lib/model/time.ts";
import { useServer } from "./use-server.ts";

/** Saves a range of the server that is shown as an incident. `findings` come worst first. */
export function SaveRange({ findings, range: { from, to } }: { findings: Finding[]; range: TimeRange }) {
  const { server } = useServer();
  return (
    <SaveIncident
      findings={findings}
      where={`on ${server.name}`}
      save={(title) => callApi("/api/incidents", "POST", { serverId: server.id, from, to, title })}
    />
  );
}
