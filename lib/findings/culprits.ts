import type { AddressBook } from "#lib/connections/address-book.ts";
import type { Client } from "#lib/model/client.ts";
import type { Fact } from "#lib/model/finding.ts";
import { formatCount, formatNumber } from "#lib/model/format.ts";

/** More hosts than this are one fleet with one cause. */
const MAX_NAMED_HOSTS = 3;

/** Who a finding is about. `about` goes into the finding, and `name` into its sentence. */
export type Culprit<Part> = { name: string; about: { host: string } | { group: string }; parts: Part[] };

export function listHosts(hosts: string[]): Fact[] {
  const distinct = [...new Set(hosts)];
  const more = distinct.length > 5 ? ` and ${formatNumber(distinct.length - 5)} more` : "";
  return distinct.length > 1 ? [{ label: "Hosts", value: distinct.slice(0, 5).join(", ") + more }] : [];
}

type Naming<Part> = {
  hostOf(part: Part): string;
  describe(host: string, parts: Part[]): string;
  /** Unlabelled hosts are one fleet only where this is the same. It is also what the fleet is called. */
  fleetOf?(part: Part): string;
};

/** Sorts parts by who is responsible: a labelled service, a fleet of hosts that behave alike, or one host. */
export function findCulprits<Part>(
  parts: Part[],
  book: AddressBook,
  { hostOf, describe, fleetOf }: Naming<Part>,
): Culprit<Part>[] {
  const groups = Map.groupBy(parts, (part) => {
    const service = book.serviceOf(hostOf(part));
    return service ? `+${service}` : `-${fleetOf?.(part) ?? ""}`;
  });
  return [...groups].flatMap(([key, members]): Culprit<Part>[] => {
    const [isService, title] = [key.startsWith("+"), key.slice(1)];
    const byHost = Map.groupBy(members, hostOf);
    if (byHost.size <= (isService ? 1 : MAX_NAMED_HOSTS)) {
      return [...byHost].map(([host, own]) => ({ name: describe(host, own), about: { host }, parts: own }));
    }
    const hosts = formatCount(byHost.size, "host");
    const name = isService ? `${title} (${hosts})` : title ? `${hosts} (${title})` : hosts;
    return [{ name, about: { group: title || "fleet" }, parts: members }];
  });
}

export const culpritsAmong = (clients: Client[], book: AddressBook) =>
  findCulprits(clients, book, { hostOf: ({ host }) => host, describe: (host, own) => book.describe(host, own) });

/** The facts that let a reader find one connection. */
export const identify = ({ id, command }: Client): Fact[] => [
  ...(id === null ? [] : [{ label: "Client id", value: String(id) }]),
  ...(command ? [{ label: "Last command", value: command }] : []),
];
