import type { Incident, Recording } from "#lib/model/incident.ts";
import { maskKey } from "./mask-key.ts";

/** Masks a key wherever it stands in something that names it: in its sentences, its facts, its commands. */
function maskNamedKey<T extends { key?: string | null }>(item: T): T {
  const { key } = item;
  if (!key) return item;
  // Not inside a longer word or number, which a short key could be part of by chance.
  const anywhere = new RegExp(`(?<![\\w,.])${RegExp.escape(key)}(?!\\w|[,.]\\d)`, "g");
  return JSON.parse(JSON.stringify(item), (_, value) =>
    typeof value === "string" ? value.replace(anywhere, () => maskKey(key)) : value,
  );
}

const maskRecording = (history: Recording): Recording => ({
  ...history,
  slowCommands: history.slowCommands.map(maskNamedKey),
  triage: history.triage && { ...history.triage, causes: history.triage.causes.map(maskNamedKey) },
});

/** The incident as a share link shows it: without the ids inside key names, where session tokens live. */
export const maskIncident = (incident: Incident): Incident => ({
  ...incident,
  findings: incident.findings.map(maskNamedKey),
  history: incident.history && maskRecording(incident.history),
});
