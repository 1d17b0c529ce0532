import type { Client, ClientClass, ClientRole, ClientRow } from "#lib/model/client.ts";

export const IDLE_AFTER_SECONDS = 60;

/** A handshake ends within this long. */
const HANDSHAKE_SECONDS = 2;
export const LONGEST_HANDSHAKE = 15;
const HANDSHAKE_COMMANDS = new Set(["null", "hello", "auth", "select", "readonly", "client", "info", "command"]);

/** `name` as CLIENT LIST and INFO commandstats print it. */
export const isHandshakeCommand = (name: string) => HANDSHAKE_COMMANDS.has(name.split("|", 1)[0] ?? name);

/** Also what clients send to check or close a connection: none of it is an application's work. */
export const isOverheadCommand = (name: string) =>
  isHandshakeCommand(name) || /^(ping|echo|quit|config|cluster|role)\b/.test(name);

export function roleOf({ flags, subscriptions }: ClientRow): ClientRole | null {
  // Old servers flag subscribers as N, and monitors as replicas too.
  if (subscriptions > 0) return "subscriber";
  if (flags === "N") return null;
  if (flags.includes("O")) return "monitor";
  if (flags.includes("S")) return "replica";
  if (flags.includes("M")) return "primary";
  if (flags.includes("P")) return "subscriber";
  return flags.includes("b") ? "blocked" : null;
}

function isNeverUsed({ age, idle, command }: ClientRow): boolean {
  if (idle < HANDSHAKE_SECONDS) return false;
  return command === "null" || (age !== null && age - idle <= HANDSHAKE_SECONDS && isHandshakeCommand(command));
}

function isOnlyPinged({ age, idle, command, totalCommands }: ClientRow, wasPinged: boolean): boolean {
  // Keep-alives come at least once a minute or so; a longer silence is plain idleness.
  if (command !== "ping" || idle > 1.5 * IDLE_AFTER_SECONDS) return false;
  // A busy pool that tests on return also ends on PING, but it never rests, and it runs far more commands.
  const ranLittle = totalCommands !== null && age !== null && age > 10 && totalCommands <= LONGEST_HANDSHAKE + age;
  return ranLittle || idle >= 2 || wasPinged;
}

function classOf(row: ClientRow, wasPinged: boolean): ClientClass {
  if (roleOf(row)) return "by-design";
  if (isNeverUsed(row)) return "never-used";
  if (isOnlyPinged(row, wasPinged)) return "pinged";
  return row.idle >= IDLE_AFTER_SECONDS ? "idle" : "active";
}

/** Adds the class to each row, in place. `wasPinged` says whether the previous list found an id only pinged. */
export function classify(rows: ClientRow[], wasPinged = (_id: number) => false): Client[] {
  const clients = rows as Client[];
  for (const client of clients) client.class = classOf(client, client.id !== null && wasPinged(client.id));
  return clients;
}
