import { isOverheadCommand, LONGEST_HANDSHAKE } from "#lib/connections/classify.ts";
import { type CommandCost, commandName, HEAVY_CALL_MS } from "#lib/findings/command-costs.ts";
import type { Finding } from "#lib/model/finding.ts";
import { formatBytes, formatCount, formatMilliseconds, formatNumber, formatPercent } from "#lib/model/format.ts";
import type { BigKeyList } from "#lib/model/keys.ts";
import { maxBy, sumOf } from "#lib/model/math.ts";
import type { Metric, Sample, SlowCommand } from "#lib/model/sample.ts";
import type { Cause } from "#lib/model/triage.ts";
import { suspectOf, verdictOfScan } from "./scanned-keys.ts";
import { type Contrast, levelOf, peakOf } from "./spike.ts";

/** Everything known of a stretch of time, and of the calm time that it is compared with. */
export type Scene = Contrast & {
  /** Null where the server gave no command statistics. */
  costs: { during: CommandCost[]; usual: CommandCost[] } | null;
  /** Slowest first. */
  slowCommands: SlowCommand[];
  findings: Finding[];
  churnPerSecond: number;
  scan?: BigKeyList | null | undefined;
};

type Verdict = Omit<Cause, "cause">;
const verdict = (explains: boolean, summary: string): Verdict => ({
  verdict: explains ? "explains" : "ruled-out",
  summary,
});
const unknown = (summary: string): Verdict => ({ verdict: "unknown", summary });

/** "rose from 2 to 900", or "held at 900". Without anything to compare with, "ran at 900". */
function movement(usual: number, during: number, times: number): { rose: boolean; text: string } {
  const [before, now] = [formatNumber(usual), formatNumber(during)];
  if (Number.isNaN(usual)) return { rose: false, text: `ran at ${now}` };
  if (during > usual * times && during - usual >= 1) return { rose: true, text: `rose from ${before} to ${now}` };
  return {
    rose: false,
    text:
      now === "0" && before === "0"
        ? "stayed at 0"
        : usual > during * times && usual - during >= 1
          ? `fell from ${before} to ${now}`
          : `held at about ${now}`,
  };
}

const moved = ({ usual, during }: Scene, metric: Metric, times: number) =>
  movement(levelOf(usual, metric), levelOf(during, metric), times);

/** Commands a second, without those that only open and close connections. */
function trafficOf(samples: Sample[], costs: CommandCost[] = []): number {
  const [commands, opened] = [levelOf(samples, "commandsPerSecond"), levelOf(samples, "newConnectionsPerSecond")];
  const greetings = sumOf(costs, ({ name, perSecond }) => (isOverheadCommand(name) ? perSecond : 0));
  return Math.max(0, commands - Math.min(greetings, LONGEST_HANDSHAKE * opened));
}

function churn(scene: Scene): Verdict {
  const opened = levelOf(scene.during, "newConnectionsPerSecond");
  const refused = levelOf(scene.during, "rejectedConnectionsPerSecond") || 0;
  if (Number.isNaN(opened)) return unknown("The server gave no connection counts.");
  const { rose, text } = moved(scene, "newConnectionsPerSecond", 2);
  const rate = `New connections ${text} a second${refused >= 1 ? `, and ${formatNumber(refused)} more were refused` : ""}`;
  const isSteady = scene.spiked.length > 0 && !rose && refused < scene.churnPerSecond;
  if (opened + refused < scene.churnPerSecond || isSteady) return verdict(false, `${rate}.`);

  const finding = scene.findings.filter(({ rule }) => rule === "connection-churn");
  if (finding.some(({ kind }) => kind === "reconnect-storm") && scene.spiked.includes("roundTripMs")) {
    return verdict(false, `${rate}, but only after the server stalled: they are its victims.`);
  }
  const each = trafficOf(scene.during, scene.costs?.during) / opened;
  const ratio =
    each <= 2 && each >= 0.5
      ? "about equal to commands"
      : each < 0.5
        ? "more than there were commands"
        : `one for every ${formatCount(each, "command")}`;
  const blame = finding.slice(0, 3).map(({ summary }) => summary.replace(/^Connections are churning:/, "At worst,"));
  return verdict(true, [`${rate}, ${ratio}.`, ...blame, finding[0]?.fix].filter(Boolean).join(" "));
}

/** What each command added to its usual cost. */
const extraCosts = ({ costs }: Scene) =>
  (costs?.during ?? []).map((cost) => {
    const usual = costs?.usual.find(({ name }) => name === cost.name);
    return {
      ...cost,
      extraShare: cost.share - (usual?.share ?? 0),
      extraPerSecond: cost.perSecond - (usual?.perSecond ?? 0),
    };
  });

const LEAST_EXTRA_TRAFFIC = 500;

function traffic(scene: Scene): Verdict {
  const [usual, during] = [trafficOf(scene.usual, scene.costs?.usual), trafficOf(scene.during, scene.costs?.during)];
  if (Number.isNaN(during)) return unknown("The server gave no command counts.");
  const { rose, text } = movement(usual, during, 1.3);
  const summary = `Traffic ${text} commands a second${scene.costs ? ", not counting connection set-up" : ""}`;
  if (Number.isNaN(usual)) return unknown(`${summary}, with nothing earlier to compare.`);
  if (!rose) return verdict(false, `${summary}.`);
  if (during - usual < LEAST_EXTRA_TRAFFIC) return verdict(false, `${summary}, too few to matter by their number.`);
  const most = maxBy(
    extraCosts(scene).filter(({ name }) => !isOverheadCommand(name)),
    ({ extraPerSecond }) => extraPerSecond,
  );
  return verdict(true, `${summary}${most ? `; ${commandName(most.name)} grew most` : ""}.`);
}

/** Whether a pause of `ms`, or a share of the core, is a fair part of what there is to explain. */
function matters({ spiked, during, usual }: Scene, { ms = 0, share = 0 }): boolean {
  const rise = levelOf(during, "cpuShare") - (spiked.length > 0 ? levelOf(usual, "cpuShare") || 0 : 0);
  const explainsLatency = spiked.includes("roundTripMs") && ms >= peakOf(during, "roundTripMs") / 4;
  return explainsLatency || Math.max(share, ms / 1000 / during.length) >= Math.max(0.01, rise / 4);
}

function slowCommands(scene: Scene): Verdict {
  const [slowest] = scene.slowCommands;
  const log = slowest
    ? `The slow log has ${formatCount(scene.slowCommands.length, "call")}, the worst ${commandName(slowest.command)} at ${formatMilliseconds(slowest.microseconds / 1000)}`
    : "The slow log is empty";
  const heavy = maxBy(
    extraCosts(scene).filter(({ ms }) => ms >= HEAVY_CALL_MS),
    ({ extraShare }) => extraShare,
  );
  if (heavy && matters(scene, { share: heavy.extraShare, ms: heavy.ms })) {
    const cost = `${formatMilliseconds(heavy.ms)} each, at ${formatCount(heavy.perSecond, "call")} a second`;
    return verdict(true, `${commandName(heavy.name)} took ${formatPercent(heavy.share)} of the core: ${cost}. ${log}.`);
  }
  if (slowest && matters(scene, { ms: slowest.microseconds / 1000 })) return verdict(true, `${log}.`);
  if (!scene.costs) return unknown(`${log}, but only command statistics can clear commands too quick for it.`);
  return verdict(
    false,
    `${log}, and all commands together took ${formatPercent(sumOf(scene.costs.during, ({ share }) => share))} of the core.`,
  );
}

/** Commands whose time grows with the size of one key. */
const WHOLE_KEY =
  /^(del|smembers|hgetall|hvals|hkeys|[lzx]r(ev)?range\w*|s(union|inter|diff)\w*|z(union|inter|diff)\w*|sort|lrem|dump|restore|migrate|copy|get|set)$/;

function bigKey(scene: Scene): Verdict {
  const logged = scene.slowCommands.find(({ command, key }) => key && WHOLE_KEY.test(command));
  const total = sumOf(scene.slowCommands, ({ key, microseconds }) => (key === logged?.key ? microseconds / 1000 : 0));
  if (logged?.key && matters(scene, { ms: total })) {
    const summary = `${commandName(logged.command)} on "${logged.key}" took ${formatMilliseconds(logged.microseconds / 1000)}, and its time grows with the key.`;
    return { ...verdict(true, summary), key: logged.key };
  }
  const heavy = extraCosts(scene).find(
    ({ name, ms, extraShare }) => WHOLE_KEY.test(name) && ms >= HEAVY_CALL_MS && matters(scene, { share: extraShare }),
  );
  if (heavy) {
    const suspect = scene.scan ? suspectOf(scene.scan, scene, heavy.name) : { summary: "A key scan will name it." };
    return {
      ...suspect,
      ...verdict(true, `${commandName(heavy.name)} is that slow only on a big key. ${suspect.summary}`),
    };
  }
  if (scene.scan) return verdictOfScan(scene.scan, scene, (ms) => matters(scene, { ms }));
  const reply = levelOf(scene.during, "networkOutPerSecond") / levelOf(scene.during, "commandsPerSecond");
  return unknown(
    `Nothing points to a big key${Number.isFinite(reply) ? `, with replies of ${formatBytes(reply)} on average` : ""}, but only a key scan can rule one out.`,
  );
}

function fork(scene: Scene): Verdict {
  if (Number.isNaN(levelOf(scene.during, "forkMs")))
    return unknown("The server does not count its forks before Redis 6.2.");
  const ms = peakOf(scene.during, "forkMs");
  if (ms === 0) return verdict(false, "The server did not fork: 0 ms paused.");
  return verdict(
    matters(scene, { ms }),
    `The server paused for ${formatMilliseconds(ms)} to fork, for a save, a rewrite or a replica.`,
  );
}

const MANY_REMOVALS = 2000;
const LARGE_DROP_BYTES = 10 * 1024 ** 2;

function expiry(scene: Scene): Verdict {
  const [expired, evicted] = (["expiredKeysPerSecond", "evictedKeysPerSecond"] as const).map((metric) => ({
    ...moved(scene, metric, 2),
    level: levelOf(scene.during, metric),
  }));
  if (!expired || !evicted || Number.isNaN(expired.level)) return unknown("The server gave no expiry counts.");
  const summary = `Expiries ${expired.text} a second, and evictions ${evicted.text}`;
  if ([expired, evicted].some(({ rose, level }) => rose && level >= MANY_REMOVALS)) return verdict(true, `${summary}.`);
  // One huge key counts as one expiry, and reaches no slow log.
  const drop = (scene.usual.at(-1)?.usedMemory ?? 0) - (scene.during.at(-1)?.usedMemory ?? 0);
  const isBigRemoval =
    drop >= LARGE_DROP_BYTES &&
    expired.level + evicted.level > 0 &&
    scene.slowCommands.length === 0 &&
    scene.spiked.length > 0;
  return verdict(
    isBigRemoval,
    `${summary}${isBigRemoval ? `, yet memory fell by ${formatBytes(drop)} at once: a big key was removed` : ""}.`,
  );
}

export const CAUSES: Record<Cause["cause"], (scene: Scene) => Verdict> = {
  churn,
  traffic,
  "slow-commands": slowCommands,
  "big-key": bigKey,
  fork,
  expiry,
};
