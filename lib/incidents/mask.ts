import type { SeenFinding } from "#lib/model/finding.ts";
import type { Incident } from "#lib/model/incident.ts";
import { maskKey } from "./mask-key.ts";

function maskFinding(finding: SeenFinding): SeenFinding {
  const { key } = finding;
  if (!key) return finding;
  const mask = (text: string) => text.replaceAll(key, () => maskKey(key));
  return {
    ...finding,
    key: maskKey(key),
    summary: mask(finding.summary),
    fix: mask(finding.fix),
    evidence: finding.evidence.map(({ label, value }) => ({ label: mask(label), value: mask(value) })),
  };
}

/** The incident as a share link shows it: without the ids inside key names, where session tokens live. */
export function maskIncident(incident: Incident): Incident {
  const { findings, history } = incident;
  const slowCommands = history.slowCommands.map((slow) => ({ ...slow, key: slow.key && maskKey(slow.key) }));
  return { ...incident, findings: findings.map(maskFinding), history: { ...history, slowCommands } };
}
