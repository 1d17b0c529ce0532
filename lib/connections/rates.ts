import { type Info, numberIn } from "#lib/model/info.ts";
import type { Sample } from "#lib/model/sample.ts";

/** The part of the server's totals that is Poolglass's own doing. */
export type OwnTotals = { connections: number; commands: number; bytesIn: number; bytesOut: number; opened?: number };

export const NOTHING_OWN: OwnTotals = { connections: 0, commands: 0, bytesIn: 0, bytesOut: 0 };

/** One INFO reply. `clock` is in seconds, on any clock that never steps. */
export type Reading = { at: number; clock: number; info: Info; own: OwnTotals; roundTripMs: number | null };

const RESETTABLE = [
  "total_connections_received",
  "total_commands_processed",
  "total_net_input_bytes",
  "rejected_connections",
];

function growth(before: Info, after: Info, field: string): number | null {
  const [earlier, later] = [numberIn(before, field), numberIn(after, field)];
  return earlier === null || later === null ? null : later - earlier;
}

/** Why the counters of two replies cannot be subtracted, if they cannot. */
export function breakBetween(before: Info, after: Info): "restart" | "counter-reset" | null {
  const fell = (field: string) => (growth(before, after, field) ?? 0) < 0;
  // Uptime follows the server's wall clock, so it is trusted only where there is no run id.
  if (before.run_id && after.run_id ? before.run_id !== after.run_id : fell("uptime_in_seconds")) return "restart";
  return RESETTABLE.some(fell) ? "counter-reset" : null;
}

export function toSample(reading: Reading, previous: Reading | null): Sample {
  const { info, own } = reading;
  const before = previous && !breakBetween(previous.info, info) && reading.clock > previous.clock ? previous : null;

  function rate(field: string, ownPart?: keyof OwnTotals): number | null {
    const grown = before && growth(before.info, info, field);
    if (!before || grown === null || grown < 0) return null;
    const ownGrowth = ownPart ? (own[ownPart] ?? 0) - (before.own[ownPart] ?? 0) : 0;
    return Math.max(0, grown - ownGrowth) / (reading.clock - before.clock);
  }

  const [system, user] = [rate("used_cpu_sys"), rate("used_cpu_user")];
  const connected = numberIn(info, "connected_clients");
  const forks = rate("total_forks");
  return {
    at: reading.at,
    newConnectionsPerSecond: rate("total_connections_received", "opened"),
    rejectedConnectionsPerSecond: rate("rejected_connections"),
    connectedClients: connected === null ? null : Math.max(0, connected - own.connections),
    blockedClients: numberIn(info, "blocked_clients"),
    maxClients: numberIn(info, "maxclients"),
    commandsPerSecond: rate("total_commands_processed", "commands"),
    cpuShare: system === null || user === null ? null : system + user,
    usedMemory: numberIn(info, "used_memory"),
    maxMemory: numberIn(info, "maxmemory") || null,
    networkInPerSecond: rate("total_net_input_bytes", "bytesIn"),
    networkOutPerSecond: rate("total_net_output_bytes", "bytesOut"),
    evictedKeysPerSecond: rate("evicted_keys"),
    expiredKeysPerSecond: rate("expired_keys"),
    roundTripMs: reading.roundTripMs,
    forkMs: forks ? (numberIn(info, "latest_fork_usec") ?? 0) / 1000 : forks,
    clientMemory: numberIn(info, "mem_clients_normal"),
  };
}
