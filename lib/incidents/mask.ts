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

/** What masking addresses needs: a secret for this incident, and the name by which its server was reached. */
export type AddressMask = { key: string; serverHost: string | null | undefined };

const maskAddressesIn = <T>(value: T, hosts: (string | null | undefined)[], { key, serverHost }: AddressMask) =>
  mapText(
    value,
    addressMasker(
      key,
      [serverHost, ...hosts].flatMap((host) => host ?? []),
    ),
  );

const NAME_WITH_PORT = /(?<![\w.-])[a-z][\w.-]{0,252}(?=:\d{1,5}(?!\w))/gi;

/** A cluster or Sentinel may announce its nodes by names of their own, which Poolglass's sentences then give. */
function nodeNamesIn({ findings, history }: Incident): string[] {
  const skews = findings
    .filter(({ rule }) => rule === "cluster-memory-skew")
    .map(({ summary }) => summary.split(" ")[0]);
  const messages = history?.events.map(({ message }) => message) ?? [];
  const moves = messages.flatMap((message) => /^(\S+) now points to /.exec(message)?.[1] ?? []);
  return [...moves, ...([...skews, ...messages].join(" ").match(NAME_WITH_PORT) ?? [])];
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
  return maskAddressesIn(masked, [...sources.map(({ host }) => host), ...nodeNamesIn(masked)], addresses);
}

export const maskClientList = (list: ClientColumns, addresses: AddressMask) =>
  maskAddressesIn(list, list.columns.host.values, addresses);
