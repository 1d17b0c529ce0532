import { formatGap, freeingMs } from "#lib/keys/harm.ts";
import { shortName } from "#lib/keys/name.ts";
import { formatBytes, formatCount, formatMilliseconds } from "#lib/model/format.ts";
import type { BigKeyList, Key } from "#lib/model/keys.ts";
import type { NodeEvent } from "#lib/model/sample.ts";
import { SECOND, type TimeRange } from "#lib/model/time.ts";
import type { Cause } from "#lib/model/triage.ts";
import { type Contrast, levelOf, peakOf } from "./spike.ts";

// What a key scan adds to triage, where the slow log names no key.

type Verdict = Omit<Cause, "cause">;
type Scene = Contrast & { costs: object | null };

/** Redis looks for expired keys ten times a second, and may take a while to come upon one. */
const EXPIRY_LAG_MS = 60 * SECOND;

const TYPE_OF_COMMAND: [RegExp, string][] = [
  [/^[gs]et$/, "string"],
  [/^h/, "hash"],
  [/^l/, "list"],
  [/^s(?!ort)/, "set"],
  [/^z/, "zset"],
  [/^x/, "stream"],
];

const describe = (key: Key) => `"${shortName(key.key)}" (${formatBytes(key.bytes)})`;
const aScan = (scan: BigKeyList, { during }: Contrast) => `A scan ${formatGap(scan.source.at, during[0]?.at ?? 0)}`;

/** For a command that was slow, as it is only on a big key. */
export function suspectOf(scan: BigKeyList, scene: Scene, command: string): Pick<Verdict, "summary" | "key"> {
  const type = TYPE_OF_COMMAND.find(([commands]) => commands.test(command))?.[1];
  const suspects = scan.bigKeys.filter((key) => key.type === (type ?? key.type));
  const [largest] = suspects;
  if (!largest) return { summary: `${aScan(scan, scene)} found no big ${type ?? "key"}: scan again.` };
  const found = `${aScan(scan, scene)} found ${formatCount(suspects.length, `big ${type ?? "key"}`)}`;
  return {
    summary: `${found}${suspects.length > 1 ? ", the largest" : ","} ${describe(largest)}.`,
    key: shortName(largest.key),
  };
}

/** For when no command points to a big key. `matters` tells whether a pause of so many milliseconds could be the spike. */
export function verdictOfScan(scan: BigKeyList, scene: Scene, matters: (ms: number) => boolean): Verdict {
  const { during, usual } = scene;
  const [from, to] = [during[0]?.at ?? 0, during.at(-1)?.at ?? 0];
  const dated = aScan(scan, scene);
  const wasDue = ({ expiresAtMs: at }: Key) => at !== null && at >= from - EXPIRY_LAG_MS && at <= to + SECOND;
  const mayBlock = !scan.source.lazyfree.expire && peakOf(during, "expiredKeysPerSecond") > 0;
  const expired = mayBlock && scan.bigKeys.find((key) => wasDue(key) && matters(freeingMs(key)));
  if (expired) {
    const summary = `${dated} found ${describe(expired)} due to expire then, which blocks the server for about ${formatMilliseconds(freeingMs(expired))}.`;
    return { verdict: "explains", summary, key: shortName(expired.key) };
  }

  const [largest] = scan.bigKeys;
  if (!scan.source.showsEverySize) return { verdict: "unknown", summary: `${dated} could not see every key's size.` };
  // A key that stalled the server by going is missing from any later scan.
  const drop = (usual.at(-1)?.usedMemory ?? 0) - (during.at(-1)?.usedMemory ?? 0);
  if (drop > scan.limits.anyBytes && scene.spiked.length > 0) {
    return {
      verdict: "unknown",
      summary: `Memory fell by ${formatBytes(drop)}, so a big key may have gone that no scan saw.`,
    };
  }
  if (!largest) return { verdict: "ruled-out", summary: `${dated} found no big key.` };

  const replyBytes = levelOf(during, "networkOutPerSecond") / levelOf(during, "commandsPerSecond");
  const isUnused =
    scene.costs !== null &&
    !(replyBytes > scan.limits.stringBytes / 4 && peakOf(during, "networkOutPerSecond") > scan.limits.anyBytes);
  const found = `${dated} found ${formatCount(scan.big.keys, "big key")}, at most ${describe(largest)}`;
  const summary = isUnused
    ? `${found}, but no slow command or large reply points to one.`
    : `${found}. Nothing shows whether one was read.`;
  return { verdict: isUnused ? "ruled-out" : "unknown", summary, key: shortName(largest.key) };
}

/** Whether one of Poolglass's own scans ran in the range. */
export function wasScanning(events: NodeEvent[], { from, to }: TimeRange): boolean {
  const marks = events.filter(({ kind }) => kind === "scan" || kind === "scan-end").sort((a, b) => a.at - b.at);
  const next = marks.find(({ at }) => at >= from);
  return next ? next.kind === "scan-end" || next.at <= to : marks.at(-1)?.kind === "scan";
}
