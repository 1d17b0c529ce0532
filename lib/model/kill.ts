import type { Client } from "./client.ts";
import { formatCount, formatNumber } from "./format.ts";

/** `targets` are the first of `count`. `spared` are replication links that the filter also selects. */
export type KillPreview = { id: string; count: number; hosts: number; spared: number; targets: Client[] };

/** `changed` no longer matched the filter when checked again. `problem` is why it stopped early. */
export type KillResult = { killed: number; gone: number; changed: number; problem: string | null };

export function describeKill({ killed, gone, changed, problem }: KillResult): string {
  const parts = [
    `Killed ${formatCount(killed, "connection")}.`,
    gone > 0 && `${formatNumber(gone)} had closed already.`,
    changed > 0 && `${formatNumber(changed)} no longer matched, and stayed open.`,
    problem,
  ];
  return parts.filter(Boolean).join(" ");
}
