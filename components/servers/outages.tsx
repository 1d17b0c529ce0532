import { LocalTime } from "#components/ui/local-time.tsx";
import { Notice } from "#components/ui/status.tsx";
import type { ServerStatus } from "#lib/model/server.ts";

const MOST_OUTAGES_SHOWN = 3;

/** Why some of `nodes` give no samples. */
export function Outages({ server, nodes }: { server: ServerStatus; nodes: ServerStatus["nodes"] }) {
  const outages = nodes.flatMap(({ id, product, state }) => ("since" in state ? { id, product, ...state } : []));
  return (
    <>
      {server.topologyProblem && !outages.some(({ message }) => message === server.topologyProblem) && (
        <Notice tone="warning">{server.topologyProblem} Meanwhile a change of nodes would go unnoticed.</Notice>
      )}
      {outages.slice(0, MOST_OUTAGES_SHOWN).map(({ id, product, message, since }) => (
        <Notice key={id} tone="critical">
          <p className="font-semibold">{message}</p>
          No samples since <LocalTime at={since} />. Poolglass keeps trying.
          {server.kind !== "single" &&
            !product &&
            " If the node runs in a container or behind a tunnel, add the server again with a node map."}
        </Notice>
      ))}
    </>
  );
}
