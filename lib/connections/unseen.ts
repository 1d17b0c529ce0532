import type { HostTally } from "#lib/model/churn.ts";
import { clamp, sumOf } from "#lib/model/math.ts";

/** Fewer brief sightings than this say nothing of whose the unseen were. */
const LEAST_GONE = 3;

/** About in standard errors: how far a host's lifetimes may seem to differ from the others' by chance. */
const CHANCE = 1.5;

/** Of the estimate for a host's brief connections. Past the most, the unseen are more likely someone else's. */
const CORRECTION = { least: -0.75, most: 8 };

/**
 * The share of a host's connections that is gone at the second look gives their mean lifetime, taken as exponential.
 * `brevity` is how many such lifetimes fit between two looks.
 */
function lifetimesOf({ rechecked, opened, gone, gapMs, recheckMs }: HostTally) {
  const goneShare = gone / (rechecked + 1);
  return { opened, gone, goneShare, brevity: gone && (-Math.log1p(-goneShare) * gapMs) / recheckMs };
}

/** How many connections come and go between two looks, for each that is seen. */
const missedForEach = (brevity: number) => brevity && brevity / -Math.expm1(-brevity) - 1;

/** Each host's part of the connections that the server counted and no look saw. Some may be left over. */
export function shareOutUnseen(unseen: number, tallies: HostTally[]): number[] {
  const hosts = tallies.map(lifetimesOf);
  if (sumOf(hosts, ({ gone }) => gone) < LEAST_GONE) return hosts.map(() => 0);

  // A host that is seen a dozen times is taken to be like the briefest ones, unless it clearly is not.
  const weightOf = ({ gone, brevity }: (typeof hosts)[number]) => gone * brevity;
  const typical = sumOf(hosts, (host) => weightOf(host) * host.brevity) / sumOf(hosts, weightOf);
  const estimates = hosts.map(({ opened, gone, goneShare, brevity }) => {
    const leeway = 1 + CHANCE / Math.sqrt(gone || 1);
    const missed = opened * missedForEach(clamp(typical, brevity / leeway, brevity * leeway));
    // Lifetimes near the second look's delay are measured worst, so they take the correction to the server's count.
    return { missed, doubtful: missed * goneShare };
  });
  const [missed, doubtful] = [sumOf(estimates, (each) => each.missed), sumOf(estimates, (each) => each.doubtful)];
  const correction = clamp((unseen - missed) / doubtful, CORRECTION.least, CORRECTION.most);
  const scale = Math.min(1, unseen / (missed + correction * doubtful));
  return estimates.map((each) => scale * (each.missed + correction * each.doubtful));
}
