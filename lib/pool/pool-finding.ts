import type { Finding, Severity } from "#lib/model/finding.ts";
import type { InputName } from "./inputs.ts";

/** A finding about a pool, and the input that it is about. */
export type PoolFinding = Finding & { field: InputName };

export const poolFinding = (
  rule: string,
  severity: Severity,
  field: InputName,
  summary: string,
  fix: string,
): PoolFinding => ({ rule, severity, field, summary, fix, evidence: [], magnitude: 0 });
