import type { ClientSummary } from "./client.ts";
import type { SeenFinding, Verdicts } from "./finding.ts";
import type { Sample } from "./sample.ts";
import type { ServerOptions } from "./server-options.ts";

/** Where a node listens and how to sign in. It holds the password, so it never leaves the process. */
export type Target = { host: string; port: number; tls: boolean; username?: string; password?: string };

export type NodeRef = { id: number; address: string };

export type Server = { id: string; name: string; nodes: NodeRef[] };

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

export type ServerStatus = Omit<Server, "nodes"> & { options: ServerOptions; nodes: (NodeRef & NodeStatus)[] };
