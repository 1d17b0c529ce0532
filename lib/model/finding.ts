export const SEVERITIES = ["info", "warning", "critical"] as const;
export type Severity = (typeof SEVERITIES)[number];

export const severityRank = (severity: Severity) => SEVERITIES.indexOf(severity);

export type Fact = { label: string; value: string };

export type Finding = {
  rule: string;
  severity: Severity;
  /** One sentence, with its numbers. */
  summary: string;
  /** A bare address, never a label. */
  host?: string;
  key?: string;
  /** What it is about where that is more or less than one host: a service, a fleet, a client behind a proxy. */
  group?: string;
  /** Which of a rule's causes it is, where the fixes differ. */
  kind?: string;
  /** The client library of those at fault, where they give it. */
  library?: string;
  /** The maxIdle that a churning pool's surviving connections suggest it has. */
  suggestedMaxIdle?: number;
  /** The most that such a pool was seen to hold. */
  peakConnections?: number;
  evidence: Fact[];
  fix: string;
  /** The size of the problem in the rule's own unit, to tell its worst moment. */
  magnitude: number;
};

export type SeenFinding = Finding & { firstSeen: number; lastSeen: number };

/** A rule that found no problem: it either passed, or lacked the evidence to say. */
export type Check = { rule: string; outcome: "fine" | "unknown"; summary: string };

export type Verdicts<F extends Finding = Finding> = { findings: F[]; checks: Check[] };

/** The same for every sighting of one problem. */
export const fingerprintOf = ({ rule, host, key, group }: Pick<Finding, "rule" | "host" | "key" | "group">) =>
  JSON.stringify([rule, host, key, group]);

export const worstFirst = (a: Finding, b: Finding) =>
  severityRank(b.severity) - severityRank(a.severity) || (a.rule === b.rule ? b.magnitude - a.magnitude : 0);

/** Of two readings of one problem, the worse. One that knows its kind goes first, since its fix is the exact one. */
export function moreTelling<F extends Finding>(one: F, other: F): F {
  const [isVague, isOtherVague] = [one.kind === "unknown", other.kind === "unknown"];
  if (one.severity === other.severity && isVague !== isOtherVague) return isVague ? other : one;
  return worstFirst(one, other) <= 0 ? one : other;
}

export const hasCulprit = ({ host, group, key }: Pick<Finding, "host" | "group" | "key">) =>
  Boolean(host || group || key);
