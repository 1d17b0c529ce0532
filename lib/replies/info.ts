import type { Info } from "#lib/model/info.ts";
import type { CommandUse } from "#lib/model/sample.ts";

export function parseInfo(reply: string): Info {
  const info: Info = Object.create(null);
  for (const line of reply.split("\n")) {
    const colon = line.indexOf(":");
    if (colon > 0 && !line.startsWith("#")) info[line.slice(0, colon)] = line.slice(colon + 1).trimEnd();
  }
  return info;
}

/** The lifetime totals in INFO's `commandstats` section. */
export function commandTotals(info: Info): CommandUse[] {
  return Object.entries(info).flatMap(([field, value]) => {
    const numbers = field.startsWith("cmdstat_") && /^calls=(\d+),usec=(\d+)/.exec(value);
    if (!numbers) return [];
    return { name: field.slice("cmdstat_".length), calls: Number(numbers[1]), microseconds: Number(numbers[2]) };
  });
}

/** Forks report a Redis version for old clients' sake, beside their own. */
export function productOf(info: Info): string | null {
  if (info.valkey_version) return `Valkey ${info.valkey_version}`;
  if (info.dragonfly_version) return `Dragonfly ${info.dragonfly_version}`;
  return info.redis_version ? `Redis ${info.redis_version}` : null;
}
