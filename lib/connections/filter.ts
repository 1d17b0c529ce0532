import { addressOf, type Client } from "#lib/model/client.ts";
import type { ClientFilter } from "#lib/model/client-filter.ts";
import { formatDuration } from "#lib/model/format.ts";
import { roleOf } from "./classify.ts";
import { GROUP_FIELDS } from "./groups.ts";

type Test = (client: Client) => boolean;

const searchTexts = new WeakMap<Client, string>();

const searchTextOf = (client: Client) =>
  [
    client.id,
    addressOf(client),
    client.service,
    client.name,
    client.user,
    client.library,
    client.command,
    client.class,
    roleOf(client),
  ]
    .join(" ")
    .toLowerCase();

function between(field: "age" | "idle", [low = 0, high = Number.POSITIVE_INFINITY]: number[]): Test {
  return (client) => client[field] !== null && client[field] >= low && client[field] <= high;
}

function* testsOf(filter: ClientFilter): Generator<Test> {
  const { search, classes, id, address, age, idle } = filter;
  for (const field of GROUP_FIELDS) {
    const wanted = filter[field];
    if (typeof wanted === "string") yield (client) => client[field] === wanted;
  }
  if (classes?.length) yield (client) => classes.includes(client.class);
  if (typeof id === "number") yield (client) => client.id === id;
  if (typeof address === "string") yield (client) => addressOf(client) === address;
  if (age) yield between("age", age);
  if (idle) yield between("idle", idle);
  for (const word of search?.toLowerCase().match(/\S+/g) ?? []) {
    yield (client) => searchTexts.getOrInsertComputed(client, searchTextOf).includes(word);
  }
}

export const selectsEverything = (filter: ClientFilter) => testsOf(filter).next().done === true;

export function filterClients(clients: Client[], filter: ClientFilter): Client[] {
  const tests = [...testsOf(filter)];
  return tests.length === 0 ? clients : clients.filter((client) => tests.every((test) => test(client)));
}

/** In words, for a page or the audit log. */
export function describeFilter(filter: ClientFilter): string {
  const exact = ([...GROUP_FIELDS, "id", "address"] as const).map(
    (field) => filter[field] != null && `${field} ${filter[field] || "(none)"}`,
  );
  const spans = (["age", "idle"] as const).map(
    (field) => filter[field] && `${field} ${filter[field].map(formatDuration).join(" to ")}`,
  );
  const classes = filter.classes?.join(" or ").replaceAll("-", " ");
  return [...exact, classes, ...spans, filter.search && `matching ${filter.search}`].filter(Boolean).join(" · ");
}
