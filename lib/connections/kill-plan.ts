import type { Client } from "#lib/model/client.ts";
import type { ClientFilter } from "#lib/model/client-filter.ts";
import { UserError } from "#lib/model/errors.ts";
import type { AddressBook } from "./address-book.ts";
import { roleOf } from "./classify.ts";
import { filterClients, selectsEverything } from "./filter.ts";

/** Cutting replication would cost a full sync. Lists never hold Poolglass's own connections. */
const isSpared = (client: Client) =>
  /^(replica|primary)$/.test(roleOf(client) ?? "") || /^(psync|sync|replconf)$/.test(client.command);

function refuseHostWide(targets: Client[], book: AddressBook): void {
  for (const [host, chosen] of Map.groupBy(targets, (client) => client.host)) {
    const ordinary = (clients: Client[]) => clients.filter((client) => client.class !== "by-design").length;
    const why = chosen.length > 1 && ordinary(chosen) === ordinary(book.clientsAt(host)) && book.whyShared(host);
    if (!why) continue;
    throw new UserError(
      "conflict",
      `That would cut off everything behind ${host}, which may be many applications: ${why}. Narrow the filter by name, user, library or idle time.`,
    );
  }
}

/** Which of a list's connections a filter would kill, and how many that it selects are spared. */
export function planKill(clients: Client[], filter: ClientFilter, book: AddressBook) {
  if (selectsEverything(filter))
    throw new UserError("invalid_input", "Give a filter: Poolglass does not kill every connection.");
  const selected = filterClients(clients, filter);
  const targets = selected.filter((client) => client.id !== null && !isSpared(client));
  refuseHostWide(targets, book);
  return { targets, spared: selected.length - targets.length };
}

/** Whether `now` is the connection that was previewed as `before`, and would still be chosen. */
export function isStillTarget(before: Client, now: Client, filter: ClientFilter): boolean {
  const isSame = now.id === before.id && now.host === before.host && now.port === before.port;
  // Age and idle time have grown since, so only their lower bounds still apply.
  const lasting = { ...filter, age: null, idle: filter.idle?.slice(0, 1) };
  return isSame && !isSpared(now) && filterClients([{ ...now, service: before.service }], lasting).length === 1;
}
