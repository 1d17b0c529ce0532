import type { Problem } from "#lib/findings/rule.ts";
import { formatNumber } from "#lib/model/format.ts";

const CRITICAL_PER_SECOND = 500;

export type ChurnKind = "no-pool" | "small-max-idle" | "eviction" | "server-timeout" | "reconnect-storm" | "unknown";

const FIXES: Record<ChurnKind, string> = {
  "no-pool": "Keep connections open: build one client or pool per process, and use it for every request.",
  "small-max-idle": "Raise maxIdle to maxTotal, so that the pool keeps what a burst opens.",
  eviction: "Lengthen the pool's idle time or connection lifetime, and use soft eviction, which spares minIdle.",
  "server-timeout": "Raise the server's timeout, or have the pool ping idle connections more often than that.",
  "reconnect-storm":
    "Remove what set it off; the clients are its victims. Have them retry with backoff and jitter, and cap their pools.",
  unknown: "Keep connections open: use one pool per process, and raise its maxIdle to its maxTotal.",
};

export const rateOf = (perSecond: number) => `${formatNumber(perSecond)} new connections a second`;

/** `details` replace the defaults for the kind. */
export function churnProblem(
  kind: ChurnKind,
  perSecond: number,
  summary: string,
  details: Partial<Problem> = {},
): Problem {
  const severity = perSecond >= CRITICAL_PER_SECOND ? "critical" : "warning";
  return { severity, kind, summary, evidence: [], fix: FIXES[kind], magnitude: perSecond, ...details };
}
