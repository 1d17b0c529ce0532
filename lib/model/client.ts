export const CLIENT_CLASSES = ["active", "idle", "never-used", "pinged", "by-design"] as const;
export type ClientClass = (typeof CLIENT_CLASSES)[number];

/** Why a connection is idle by design. */
export type ClientRole = "subscriber" | "blocked" | "replica" | "primary" | "monitor";

/** A row of CLIENT LIST. What the server did not print is null, or "" for text. */
export type ClientRow = {
  id: number | null;
  /** The address without its port or IPv6 brackets. */
  host: string;
  port: number | null;
  /** The label that its address had when it was listed. */
  service: string;
  name: string;
  user: string;
  library: string;
  libraryVersion: string;
  db: number | null;
  /** Seconds. */
  age: number | null;
  /** Seconds. */
  idle: number;
  flags: string;
  /** The last command, in lower case; "null" before the first. */
  command: string;
  /** Channels, patterns and shard channels together. */
  subscriptions: number;
  /** Commands queued in MULTI; -1 outside it. */
  queued: number;
  queryBuffer: number;
  outputBuffer: number;
  memory: number | null;
  totalCommands: number | null;
};

export type Client = ClientRow & { class: ClientClass };

export type ClientList = { at: number; clients: Client[] };

export type ClassCounts = Record<ClientClass, number>;

export type ClientGroup = {
  value: string;
  count: number;
  classes: ClassCounts;
  longestIdle: number;
  oldest: number | null;
  memory: number;
};

/** What is known of a stored list without opening its block. `hosts` holds the largest groups only. */
export type ClientSummary = { at: number; count: number; classes: ClassCounts; hosts: ClientGroup[] };

export function addressOf({ host, port }: { host: string; port: number | null }): string {
  if (port === null) return host;
  return host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
}

/** The server has none for a connection that was reset before it looked. */
export const hasAddress = ({ host }: ClientRow) => host !== "?";
