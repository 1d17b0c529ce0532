import { isIP } from "node:net";
import type { Endpoint, Target } from "#lib/model/server.ts";

/** Where to find an address that a server announced. A rule with a port wins over one without. */
export function reachable({ addressMap = [] }: Target, announced: Endpoint): Endpoint {
  const ruleFor = (port: number | null) =>
    addressMap.find(({ from }) => from.host === announced.host.toLowerCase() && from.port === port);
  const { host, port } = (ruleFor(announced.port) ?? ruleFor(null))?.to ?? announced;
  return { host, port: port ?? announced.port };
}

/** Another node of the same server, signed in to in the same way. */
export function targetAt({ sentinel: _, ...target }: Target, endpoint: Endpoint): Target {
  // Nodes announce bare addresses, while their certificates usually hold the name that the server goes by.
  const inheritsName = target.tls && !target.servername && !isIP(target.host) && isIP(endpoint.host);
  return { ...target, ...endpoint, ...(inheritsName && { servername: target.host }) };
}
