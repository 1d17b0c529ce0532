import type { ClientColumns } from "#lib/model/client-columns.ts";
import type { Incident, Recording } from "#lib/model/incident.ts";
import { addressMasker } from "./mask-addresses.ts";
import { maskKey } from "./mask-key.ts";

/** Changes every string, however deep, so that no field is forgotten. */
function mapText<T>(value: T, change: (text: string) => string): T {
  if (typeof value === "string") return change(value) as T;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((part) => mapText(part, change)) as T;
  return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, mapText(part, change)])) as T;
}

function maskKeysIn<T>(value: T, keys: (string | null | undefined)[]): T {
  const named = [...new Set(keys)].flatMap((key) => key || []).sort((a, b) => b.length - a.length);
  if (named.length === 0) return value;
  // Not inside a longer word or number, which a short key could be part of by chance.
  const anywhere = new RegExp(`(?<!\\w|\\d[,.])(?:${named.map(RegExp.escape).join("|")})(?!\\w|[,.]\\d)`, "g");
  return mapText(value, (text) => text.replace(anywhere, maskKey));
}

/** Masks a key wherever it stands in something that names it: in its sentences, its facts, its commands. */
export const maskNamedKey = <T extends { key?: string | null }>(item: T): T => maskKeysIn(item, [item.key]);

const maskRecording = (history: Recording): Recording => ({
  ...history,
  slowCommands: history.slowCommands.map(maskNamedKey),
  triage: history.triage && { ...history.triage, causes: history.triage.causes.map(maskNamedKey) },
});

/** What masking addresses needs: a secret for this incident, and the names of its server and nodes. */
export type AddressMask = { key: string; hostNames: string[] };

const maskAddressesIn = <T>(value: T, hosts: (string | null | undefined)[], { key, hostNames }: AddressMask) =>
  mapText(value, addressMasker(key, [...hostNames, ...hosts.flatMap((host) => host ?? [])]));

const NAME_WITH_PORT = /(?<![\w.:[-])[a-z\d][\w.-]{0,252}(?=:\d{1,5}(?!\w))/gi;

/** Events also give the names that a node had before a failover or a move. */
function formerNamesIn({ history }: Incident): string[] {
  const messages = history?.events.map(({ message }) => message) ?? [];
  const moves = messages.flatMap((message) => /(\S+) now points to /.exec(message)?.[1] ?? []);
  return [...moves, ...(messages.join(" ").match(NAME_WITH_PORT) ?? []).filter((name) => /[a-z]/i.test(name))];
}

/** The incident as a share link shows it: without the ids inside key names, where session tokens live. */
export function maskIncident(incident: Incident, addresses: AddressMask | null): Incident {
  const { findings, history, title, notes } = incident;
  const sources = [...findings, ...(history?.slowCommands ?? [])];
  const masked = {
    ...incident,
    ...maskKeysIn(
      { title, notes },
      sources.map(({ key }) => key),
    ),
    findings: findings.map(maskNamedKey),
    history: history && maskRecording(history),
    repeats: [],
  };
  if (!addresses) return masked;
  return maskAddressesIn(masked, [...sources.map(({ host }) => host), ...formerNamesIn(masked)], addresses);
}

export const maskClientList = (list: ClientColumns, addresses: AddressMask) =>
  maskAddressesIn(list, list.columns.host.values, addresses);
