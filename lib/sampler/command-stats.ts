import { isOverheadCommand } from "#lib/connections/classify.ts";
import { sumOf } from "#lib/model/math.ts";
import type { CommandUse, CommandWindow } from "#lib/model/sample.ts";
import { SECOND } from "#lib/model/time.ts";
import type { Connection } from "#lib/redis/connection.ts";
import { commandTotals, parseInfo } from "#lib/replies/info.ts";

const NAMED_COMMANDS = 12;

type Totals = { clock: number; byName: Map<string, CommandUse>; ownCalls: Record<string, number> };

/** Before 7.0 the server counts `client|list` under `client`. */
const ownCallsOf = ({ ownCalls }: Totals, name: string) =>
  sumOf(Object.entries(ownCalls), ([own, calls]) => (own === name || own.startsWith(`${name}|`) ? calls : 0));

function usedBetween(before: Totals, after: Totals): CommandUse[] {
  return [...after.byName.values()].flatMap(({ name, calls, microseconds }) => {
    const earlier = before.byName.get(name);
    const allCalls = calls - (earlier?.calls ?? 0);
    const theirs = allCalls - (ownCallsOf(after, name) - ownCallsOf(before, name));
    if (theirs <= 0) return [];
    const spent = ((microseconds - (earlier?.microseconds ?? 0)) * theirs) / allCalls;
    return { name, calls: theirs, microseconds: Number(spent.toPrecision(3)) };
  });
}

/** Keeps the costliest commands and the handshakes by name, and sums the rest. */
function shorten(commands: CommandUse[]): CommandUse[] {
  const sorted = commands.toSorted((a, b) => b.microseconds - a.microseconds);
  const { named = [], rest = [] } = Object.groupBy(sorted, ({ name }, rank) =>
    rank < NAMED_COMMANDS || isOverheadCommand(name) ? "named" : "rest",
  );
  if (rest.length === 0) return named;
  const total = (field: "calls" | "microseconds") => Math.round(sumOf(rest, (use) => use[field]));
  return [...named, { name: "(other)", calls: total("calls"), microseconds: total("microseconds") }];
}

/** Turns INFO commandstats, which holds lifetime totals, into what ran since it was last read. */
export class CommandStatsReader {
  readonly #connection: Connection;
  #previous: Totals | null = null;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  async read(): Promise<CommandWindow | null> {
    const { value, ownBefore } = await this.#connection.request("INFO", "commandstats");
    const byName = new Map(commandTotals(parseInfo(String(value))).map((use) => [use.name, use]));
    const before = this.#previous;
    const after = { clock: performance.now(), byName, ownCalls: ownBefore.calls };
    this.#previous = after;

    const wasReset = before?.byName.values().some(({ name, calls }) => (byName.get(name)?.calls ?? 0) < calls);
    if (!before || wasReset || byName.size === 0) return null;
    const seconds = Math.round(after.clock - before.clock) / SECOND;
    return { at: Date.now(), seconds, commands: shorten(usedBetween(before, after)) };
  }
}
