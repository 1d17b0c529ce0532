import type { Client, ClientList } from "#lib/model/client.ts";
import { SECOND } from "#lib/model/time.ts";
import { roleOf } from "./classify.ts";

/** A state that one list shows, but not for how long it has lasted. */
type Spell = { state: "pinged" | "monitor" | "multi"; since: number; queued: number; lists: number };

/** By client id. */
export type Spells = Map<number, Spell>;

export const isInTransaction = ({ queued, flags }: Client) => queued >= 0 || flags.includes("x");

function stateOf(client: Client): Spell["state"] | null {
  if (isInTransaction(client)) return "multi";
  if (client.class === "pinged") return "pinged";
  return client.class === "by-design" && roleOf(client) === "monitor" ? "monitor" : null;
}

/** `before` is null for a first list, where a monitor is taken to have been one all its life. */
export function followSpells({ at, clients }: ClientList, before: Spells | null): Spells {
  const spells: Spells = new Map();
  for (const client of clients) {
    const state = stateOf(client);
    const { id, queued, age } = client;
    if (!state || id === null) continue;
    const earlier = before?.get(id);
    // A queue that has not grown may belong to another transaction.
    const goesOn = earlier?.state === state && (state !== "multi" || queued > earlier.queued);
    const start = !before && state === "monitor" ? at - (age ?? 0) * SECOND : at;
    spells.set(id, { state, queued, since: goesOn ? earlier.since : start, lists: goesOn ? earlier.lists + 1 : 1 });
  }
  return spells;
}
