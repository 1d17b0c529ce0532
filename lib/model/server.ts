import { addressOf, type ClientSummary } from "./client.ts";
import type { SeenFinding, Verdicts } from "./finding.ts";
import type { Sample } from "./sample.ts";
import type { ServerOptions } from "./server-options.ts";

/** Without a port, `host` is the path of a Unix socket. */
export type Endpoint = { host: string; port: number | null };

/** Passwords, and PEM text. */
type Credentials = Partial<Record<"password" | "sentinelPassword" | "ca" | "cert" | "key", string>>;

/** Where a node listens and how to sign in. It holds secrets, so it never leaves the process. */
export type Target = Endpoint &
  Credentials & {
    tls: boolean;
    username?: string;
    /** Sent as SNI, and expected in the certificate. */
    servername?: string;
    insecure?: boolean;
    /** The paths to read credentials from. Never taken from a request, which could then send any file to any server. */
    files?: Credentials;
    /** Set where the endpoint is a Sentinel: the primary's name, and further Sentinels. */
    sentinel?: { name: string; others: Endpoint[] };
    sentinelUsername?: string;
    /** From announced addresses to reachable ones. A null port matches any, or stays as it is. */
    addressMap?: { from: Endpoint; to: Endpoint }[];
    /** Only this node, though it may be part of a cluster. */
    isAlone?: boolean;
  };

/** What tells one server from another. One Sentinel may know several primaries. */
export const serverAddressOf = ({ sentinel, ...endpoint }: Endpoint & Pick<Target, "sentinel">) =>
  (sentinel ? `${sentinel.name}@` : "") + addressOf(endpoint);

export type NodeRef = { id: number; address: string };

export type NodeState =
  | { kind: "connecting" }
  | { kind: "up" }
  /** `full` is a server that answers, but has no free connection slot. */
  | { kind: "down" | "full"; since: number; message: string };

/** What the collector knows of a node right now. */
export type NodeStatus = Verdicts<SeenFinding> & {
  muted: (SeenFinding & { until: number })[];
  state: NodeState;
  /** Such as "Redis 7.0.15". */
  product: string | null;
  role: string | null;
  /** The server's `timeout` setting. Null where CONFIG GET is not allowed. */
  timeoutSeconds?: number | null;
  latest: Sample | null;
  /** New connections per second over the last minute. */
  trend: (number | null)[];
  clients: Omit<ClientSummary, "hosts"> | null;
  /** Why there is no fresh client list. */
  clientsProblem: string | null;
};

/** `slots` is how many of a cluster's it serves, and `replicaOf` the node that it copies. */
export type NodePlace = { slots?: number; replicaOf?: number };

export type ServerStatus = {
  id: string;
  name: string;
  kind: "single" | "cluster" | "sentinel";
  /** Why the list of nodes may be out of date. */
  topologyProblem: string | null;
  options: ServerOptions;
  nodes: (NodeRef & NodePlace & NodeStatus)[];
};
