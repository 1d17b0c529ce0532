import { type Verdicts, worstFirst } from "#lib/model/finding.ts";
import { connectionChurn } from "./connection-churn.ts";
import { idleConnections } from "./idle-connections.ts";
import { nearMaxclients } from "./near-maxclients.ts";
import { rejectedConnections } from "./rejected-connections.ts";
import type { Evidence, Outcome, Rule } from "./rule.ts";

/** Among findings of one severity, this is the order in which they are shown. */
const RULES: Rule[] = [rejectedConnections, connectionChurn, nearMaxclients, idleConnections];

const outcomesByList = new WeakMap<object, Map<Rule, Outcome>>();

function outcomeOf(rule: Rule, evidence: Evidence): Outcome {
  if (!rule.readsOnlyClients || !evidence.clients) return rule.check(evidence);
  return outcomesByList
    .getOrInsertComputed(evidence.clients, () => new Map())
    .getOrInsertComputed(rule, () => rule.check(evidence));
}

export function evaluate(evidence: Evidence): Verdicts {
  const verdicts: Verdicts = { findings: [], checks: [] };
  for (const rule of RULES) {
    const outcome = outcomeOf(rule, evidence);
    if (Array.isArray(outcome)) verdicts.findings.push(...outcome.map((problem) => ({ rule: rule.name, ...problem })));
    else verdicts.checks.push({ rule: rule.name, ...outcome });
  }
  verdicts.findings.sort(worstFirst);
  return verdicts;
}
