import { type Verdicts, worstFirst } from "#lib/model/finding.ts";
import { outputBuffer, queryBuffer } from "./buffers.ts";
import { clusterMemorySkew } from "./cluster-memory-skew.ts";
import { connectionChurn } from "./connection-churn.ts";
import { connectionLeak } from "./connection-leak.ts";
import { idleConnections } from "./idle-connections.ts";
import { keyRulesFor } from "./key-rules.ts";
import { memoryPressure } from "./memory-pressure.ts";
import { monitorRunning } from "./monitor-running.ts";
import { nearMaxclients } from "./near-maxclients.ts";
import { poolCeiling } from "./pool-ceiling.ts";
import { rejectedConnections } from "./rejected-connections.ts";
import type { Evidence, Outcome, Rule } from "./rule.ts";
import { serverLoading } from "./server-loading.ts";
import { slowCommand } from "./slow-command.ts";
import { stuckTransaction } from "./stuck-transaction.ts";

/** Among findings of one severity, this is the order in which they are shown. */
const RULES: Rule[] = [
  serverLoading,
  rejectedConnections,
  connectionChurn,
  nearMaxclients,
  connectionLeak,
  slowCommand,
  memoryPressure,
  outputBuffer,
  queryBuffer,
  monitorRunning,
  stuckTransaction,
  poolCeiling,
  idleConnections,
];

const outcomesByBook = new WeakMap<object, Map<Rule, Outcome>>();

function outcomeOf(rule: Rule, evidence: Evidence): Outcome {
  if (!rule.readsOnlyClients) return rule.check(evidence);
  return outcomesByBook
    .getOrInsertComputed(evidence.book, () => new Map())
    .getOrInsertComputed(rule, () => rule.check(evidence));
}

export function evaluate(evidence: Evidence): Verdicts {
  const verdicts: Verdicts = { findings: [], checks: [] };
  for (const rule of [...RULES, ...keyRulesFor(evidence), ...(evidence.skew ? [clusterMemorySkew] : [])]) {
    if (rule.needsWatching && evidence.isPaste) continue;
    const outcome = outcomeOf(rule, evidence);
    if (Array.isArray(outcome)) verdicts.findings.push(...outcome.map((problem) => ({ rule: rule.name, ...problem })));
    else verdicts.checks.push({ rule: rule.name, ...outcome });
  }
  verdicts.findings.sort(worstFirst);
  return verdicts;
}
