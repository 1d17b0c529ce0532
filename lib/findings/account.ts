import { type Finding, fingerprintOf, type SeenFinding, type Severity, severityRank } from "#lib/model/finding.ts";
import { formatCount, formatDuration, formatList } from "#lib/model/format.ts";
import type { Incident } from "#lib/model/incident.ts";
import { maxBy } from "#lib/model/math.ts";
import type { NodeEvent } from "#lib/model/sample.ts";
import { SECOND, type TimeRange } from "#lib/model/time.ts";
import { CAUSE_NAMES } from "#lib/model/triage.ts";
import { snippetFor } from "./snippet.ts";

// An incident told for a stranger. The page and the Markdown both read from this.

export function titleOf(finding: Finding | undefined, where: string): string {
  const what = finding?.rule.replaceAll("-", " ") ?? "incident";
  return `${what.charAt(0).toUpperCase()}${what.slice(1)} ${where}`.slice(0, 200);
}

export type TimelineEntry = { at: number; tone: Severity | "fine"; text: string };

/** The finding that an automatic incident's `signature` names. Else the worst, where what was there long before counts less. */
export const leadOf = <F extends SeenFinding>(findings: F[], { from }: TimeRange, signature = "") =>
  findings.find((finding) => signature.endsWith(fingerprintOf(finding))) ??
  maxBy(findings, ({ severity, firstSeen }) => severityRank(severity) + (firstSeen >= from ? 0.5 : 0));

const hasPassed = ({ lastSeen }: SeenFinding, { to }: Incident) => to - lastSeen > 6 * SECOND;

export const entryOfEvent = ({ at, kind, message }: NodeEvent): TimelineEntry => ({
  at,
  tone: kind === "outage" ? "critical" : kind === "recovery" ? "fine" : "info",
  text: message,
});

function timelineOf(incident: Incident): TimelineEntry[] {
  const { findings, history } = incident;
  if (!history) return [];
  const entries = findings.flatMap((finding): TimelineEntry[] => {
    const { firstSeen, lastSeen, severity, summary, rule, host, key, group } = finding;
    const ended = `${rule} passed${(host ?? key ?? group) ? ` (${host ?? key ?? group})` : ""}.`;
    return [
      { at: firstSeen, tone: severity, text: summary },
      ...(hasPassed(finding, incident) ? [{ at: lastSeen, tone: "fine", text: ended } as const] : []),
    ];
  });
  entries.push(...history.events.map(entryOfEvent));
  if (history.triage?.isSpike) entries.push({ at: history.triage.from, tone: "warning", text: history.triage.summary });
  return entries.sort((a, b) => a.at - b.at);
}

const RULE_OF_CAUSE: Record<string, string> = { churn: "connection-churn", "slow-commands": "slow-command" };

function summaryOf(incident: Incident, lead: SeenFinding | undefined): string {
  const { findings, history, isOpen, times } = incident;
  // Where triage clears the very thing that was found, it is about some other spike within the range.
  const isElsewhere = history?.triage?.causes.some(
    ({ cause, verdict }) => verdict === "ruled-out" && RULE_OF_CAUSE[cause] === lead?.rule,
  );
  const triage = lead && isElsewhere ? null : history?.triage;
  const ruledOut =
    triage?.causes
      .filter(
        ({ cause, verdict }) => verdict === "ruled-out" && !findings.some(({ rule }) => rule === RULE_OF_CAUSE[cause]),
      )
      .map(({ cause }) => CAUSE_NAMES[cause].toLowerCase()) ?? [];
  const outage = history?.events.findLast(({ kind }) => kind === "outage");
  const lasted = lead && lead.lastSeen > lead.firstSeen && formatDuration((lead.lastSeen - lead.firstSeen) / SECOND);
  const sentences = [
    outage?.message,
    lead?.summary ?? (!outage && "No finding was recorded."),
    lead &&
      lasted &&
      (hasPassed(lead, incident)
        ? `It lasted ${lasted}.`
        : `It had lasted ${lasted} ${isOpen ? "so far" : "when the recording ended"}.`),
    triage?.isSpike && triage.summary,
    ruledOut.length > 0 && `Ruled out: ${formatList(ruledOut)}.`,
    findings.length > 1 &&
      `There ${findings.length > 2 ? "were" : "was"} ${formatCount(findings.length - 1, "other finding")}.`,
    times > 1 && `This has happened ${formatCount(times, "time")}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

export function accountOf(incident: Incident) {
  const [lead, ...others] = incident.findings;
  return {
    summary: summaryOf(incident, lead),
    lead,
    others,
    snippet: lead && snippetFor(lead),
    timeline: timelineOf(incident),
  };
}
