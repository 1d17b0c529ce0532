import { type Check, type Severity, severityRank, worstFirst } from "#lib/model/finding.ts";
import { formatCount } from "#lib/model/format.ts";
import type { ServerStatus } from "#lib/model/server.ts";

type Headline = { tone: Severity | Check["outcome"]; sentence: string; more: number; rank: number };

/** A whole server in one sentence. The higher its rank, the sooner it needs a look. */
export function headlineOf({ nodes }: ServerStatus): Headline {
  const down = nodes.map(({ state }) => state).find((state) => "message" in state);
  if (down) return { tone: "critical", sentence: down.message, more: 0, rank: 5 };

  const [worst, ...others] = nodes.flatMap(({ findings }) => findings).sort(worstFirst);
  if (worst) {
    return {
      tone: worst.severity,
      sentence: worst.summary,
      more: others.length,
      rank: 2 + severityRank(worst.severity),
    };
  }
  const checks = nodes.flatMap((node) => node.checks);
  if (checks.length === 0) return { tone: "unknown", sentence: "Connecting…", more: 0, rank: 1 };
  const unknown = checks.filter(({ outcome }) => outcome === "unknown").length;
  const keys = checks.some(({ rule }) => rule === "big-key") ? "" : " Big keys need a scan.";
  if (unknown === 0) return { tone: "fine", sentence: `All ${checks.length} checks pass.${keys}`, more: 0, rank: 0 };
  return {
    tone: "unknown",
    sentence: `Nothing found, but ${formatCount(unknown, "check")} could not be made.`,
    more: 0,
    rank: 1,
  };
}

export const worstServersFirst = (servers: ServerStatus[]) =>
  servers.toSorted((a, b) => headlineOf(b).rank - headlineOf(a).rank || a.name.localeCompare(b.name));
