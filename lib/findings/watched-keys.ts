import { groupOfDatabase } from "#lib/keys/harm.ts";
import { shortName } from "#lib/keys/name.ts";
import { formatMeasure, isOver, timeUntil } from "#lib/keys/watch-wording.ts";
import { formatCount } from "#lib/model/format.ts";
import type { WatchedKey, WatchStatus } from "#lib/model/key-watch.ts";
import { maxBy } from "#lib/model/math.ts";
import { HOUR } from "#lib/model/time.ts";
import { fine, type Problem, type Rule, unknown } from "./rule.ts";

const SOON_MS = HOUR;

function problemOf(watch: WatchStatus, watched: WatchedKey, now: number): Problem[] {
  const over = isOver(watch, watched);
  if (!over && (watched.crossesAt ?? Number.POSITIVE_INFINITY) > now + SOON_MS) return [];
  const { type, growthPerSecond } = watched;
  const key = shortName(watched.key);
  const value = watched[watch.measure] ?? 0;
  const [size, threshold] = [value, watch.threshold].map((amount) => formatMeasure(watch, type, amount));
  return [
    {
      severity: over ? "warning" : "info",
      summary: over
        ? `The watched ${type} ${key} has ${size}, over its threshold of ${threshold}.`
        : `The watched ${type} ${key} has ${size}, and at this rate passes its threshold of ${threshold} in about ${timeUntil(watched.crossesAt ?? now, now)}.`,
      key,
      ...groupOfDatabase(watch.db),
      evidence: growthPerSecond
        ? [{ label: "Growth a minute", value: formatMeasure(watch, type, 60 * growthPerSecond) }]
        : [],
      fix: "If it is a queue, check that its consumers run and keep up. Otherwise cap it where it is written, or give it a TTL.",
      magnitude: value / Math.max(1, watch.threshold),
    },
  ];
}

export const watchedKeys: Rule = {
  name: "watched-key",
  check({ keys, samples }) {
    if (keys?.hasUnplacedWatches)
      return unknown("Watched keys are not being read, since it is not known which node has them.");
    const now = samples.at(-1)?.at ?? 0;
    const all = (keys?.watches ?? []).flatMap((watch) => watch.keys.map((watched) => ({ watch, watched })));
    const problems = all.flatMap(({ watch, watched }) => problemOf(watch, watched, now));
    // Two watches may share a key, and the one nearer its threshold speaks for it.
    const distinct = Map.groupBy(problems, ({ key, group }) => `${group} ${key}`).values();
    if (problems.length > 0) return [...distinct].flatMap((same) => maxBy(same, ({ magnitude }) => magnitude) ?? []);
    const unread = all.filter(({ watch, watched }) => watched[watch.measure] === null).length;
    if (unread > 0) return unknown(`The size of ${formatCount(unread, "watched key")} is not known.`);
    return fine(`No watched key is near its threshold, of ${formatCount(all.length, "key")} watched.`);
  },
};
