import { isOverheadCommand } from "#lib/connections/classify.ts";
import { commandCosts } from "#lib/findings/command-costs.ts";
import { stepOf } from "#lib/findings/rule.ts";
import type { SeenFinding } from "#lib/model/finding.ts";
import { formatList, formatMilliseconds, formatPercent } from "#lib/model/format.ts";
import type { BigKeyList } from "#lib/model/keys.ts";
import { sumOf } from "#lib/model/math.ts";
import type { CommandWindow, NodeEvent, Sample, SlowCommand } from "#lib/model/sample.ts";
import type { Thresholds } from "#lib/model/thresholds.ts";
import { SECOND, type TimeRange } from "#lib/model/time.ts";
import { CAUSE_NAMES, type Cause, type Triage } from "#lib/model/triage.ts";
import { CAUSES, type Scene } from "./causes.ts";
import { wasScanning } from "./scanned-keys.ts";
import { type Contrast, findContrast, levelOf, peakOf } from "./spike.ts";

/** It should reach some minutes further back than the range, for comparison. */
export type Observed = {
  samples: Sample[];
  commands: CommandWindow[];
  slowCommands: SlowCommand[];
  findings: SeenFinding[];
  /** The key scan nearest in time. */
  scan?: BigKeyList | null;
  events?: NodeEvent[];
};

const ORDER: Cause["verdict"][] = ["explains", "ruled-out", "unknown"];

/** A finding needs a few samples, so it can be dated a little after the spike that it is about. */
const FINDING_LAG_MS = 5 * SECOND;

const startOf = ({ at, seconds }: CommandWindow) => at - seconds * SECOND;

/** Command statistics span seconds, so a short spike's extra cost is spread over more time than it lasted. */
function costsOf(
  { commands, samples }: Observed,
  { from, to }: TimeRange,
  { during: inSpike, usual: calm, spiked }: Contrast,
): Scene["costs"] {
  const around = commands.filter((window) => window.at > from && startOf(window) < to);
  if (around.length === 0) return null;
  const [first, last] = [calm[0]?.at ?? 0, calm.at(-1)?.at ?? 0];
  const usual = commandCosts(
    commands.filter((window) => !around.includes(window) && window.at >= first && startOf(window) <= last),
  );
  const stretch = spiked.length > 0 ? Math.max(1, (sumOf(around, ({ seconds }) => seconds) * SECOND) / (to - from)) : 1;
  // Handshakes follow new connections, which may go on after the spike.
  const covered = samples.filter(({ at }) => around.some((window) => at > startOf(window) && at <= window.at));
  const opening = levelOf(inSpike, "newConnectionsPerSecond") / levelOf(covered, "newConnectionsPerSecond");
  const during = commandCosts(around).map((cost) => {
    const base = usual.find(({ name }) => name === cost.name) ?? { share: 0, perSecond: 0 };
    const times = isOverheadCommand(cost.name) && Number.isFinite(opening) ? Math.min(stretch, opening) : stretch;
    const concentrated = (field: "share" | "perSecond") =>
      Math.max(0, base[field] + (cost[field] - base[field]) * times);
    return { ...cost, share: Math.min(1, concentrated("share")), perSecond: concentrated("perSecond") };
  });
  return { during, usual };
}

function describeSpike({ during, usual, spiked }: Contrast): string {
  const cpu = formatPercent(levelOf(during, "cpuShare") || 0);
  if (spiked.length === 0) return `No spike: CPU averaged ${cpu}`;
  const parts = [
    spiked.includes("cpuShare") && `CPU rose from ${formatPercent(levelOf(usual, "cpuShare") || 0)} to ${cpu}`,
    spiked.includes("roundTripMs") && `a reply took ${formatMilliseconds(peakOf(during, "roundTripMs"))}`,
  ];
  return parts.filter(Boolean).join(" and ").replace(/^a/, "A");
}

/** What explains the worst spike in a range, or the range as a whole, and what is ruled out. Null without samples. */
export function triage(observed: Observed, range: TimeRange, thresholds: Thresholds): Triage | null {
  const { samples, slowCommands, findings, scan, events = [] } = observed;
  const contrast = findContrast(
    samples.filter(({ commandsPerSecond }) => commandsPerSecond !== null),
    range,
  );
  const [first, last] = [contrast.during[0], contrast.during.at(-1)];
  if (!first || !last) return null;
  // A sample is stamped with the second in which it was read, and covers the time before.
  const from = first.at - Math.max(stepOf(samples) * SECOND, first.roundTripMs ?? 0) + SECOND / 2;
  const to = last.at + SECOND / 2;
  const scene: Scene = {
    ...contrast,
    costs: costsOf(observed, { from, to }, contrast),
    slowCommands: slowCommands
      .filter(
        ({ at, microseconds }) => at >= from - SECOND && at <= to && microseconds / 1000 >= thresholds.slowCommandMs,
      )
      .sort((a, b) => b.microseconds - a.microseconds),
    findings: findings.filter(({ firstSeen, lastSeen }) => firstSeen <= to + FINDING_LAG_MS && lastSeen >= from),
    churnPerSecond: thresholds.churnPerSecond,
    scan,
  };
  const causes = Object.entries(CAUSES).map(([cause, judge]) => ({ cause, ...judge(scene) }) as Cause);
  const explaining = causes
    .filter(({ verdict }) => verdict === "explains")
    .map(({ cause }) => CAUSE_NAMES[cause].toLowerCase());
  const isSpike = contrast.spiked.length > 0;
  const because =
    explaining.length > 0
      ? `${isSpike ? ", because of" : ", with"} ${formatList(explaining)}`
      : isSpike
        ? wasScanning(events, { from, to })
          ? ", while Poolglass was scanning its keys"
          : ", and nothing that the server counts explains it"
        : "";
  return {
    from: Math.round(from),
    to,
    isSpike,
    summary: `${describeSpike(contrast)}${because}.`,
    causes: causes.sort((a, b) => ORDER.indexOf(a.verdict) - ORDER.indexOf(b.verdict)),
  };
}
