import { formatDuration, formatNumber } from "#lib/model/format.ts";
import { DAY, HOUR, MINUTE, SECOND } from "#lib/model/time.ts";
import { optionName, type PoolClient, settingsOf } from "./clients.ts";
import type { PoolInputs } from "./inputs.ts";
import { peakDemand, sizeNeeded } from "./queueing.ts";
import { formatExact, formatSetting, type PoolSettings, periodOf, type SettingName } from "./settings.ts";
import { planRun, setupOf } from "./sim/plan.ts";
import { simulate, type Task } from "./sim/simulate.ts";

/** A setting without a reason is left at the client's default. */
export type Recommendation = { settings: PoolSettings; reasons: Partial<Record<SettingName, string>> };

type Choices = { [Name in SettingName]?: [value: PoolSettings[Name], reason: string] };

/** Half of the churn allowed goes to returns past maxIdle, and half to idle expiry. */
const churnAllowance = (inputs: PoolInputs) => inputs.goalChurn / 2;

const SEARCH_EFFORT = { requests: 100_000, longestMs: HOUR };
/** A run that may open fewer connections than this cannot tell whether a goal is met. */
const FEWEST_TO_MEASURE = 10;

function* smallestMaxIdle(inputs: PoolInputs, client: PoolClient, maxTotal: number): Task<number> {
  const keeping = (maxIdle: number) =>
    setupOf(inputs, client, {
      ...client.defaults,
      maxTotal,
      maxIdle,
      blockWhenExhausted: true,
      minEvictableIdleMs: -1,
    });
  const plan = planRun(inputs, [keeping(maxTotal)], SEARCH_EFFORT);
  const allowed = churnAllowance(inputs);
  if (!client.options.maxIdle || (allowed * plan.measuredMs) / SECOND < FEWEST_TO_MEASURE) return maxTotal;
  let [low, high] = [1, maxTotal];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const { outcome } = yield* simulate(inputs, keeping(middle), plan);
    if (outcome.createdPerSecond <= allowed) high = middle;
    else low = middle + 1;
  }
  return high;
}

function chooseExpiry(inputs: PoolInputs, client: PoolClient, kept: number): Choices {
  const half = Math.ceil(kept / 2);
  const warm: Choices = { minIdle: [half, "Half of what the pool keeps stays ready through quiet spells."] };
  // At worst each connection that may expire is reopened once per idle time.
  const expiring = client.expiry.startsWith("borrow") ? kept : kept - half;
  const slowEnough = Math.max(MINUTE, Math.ceil(expiring / churnAllowance(inputs)) * SECOND);
  const idleTime: [number, string] =
    slowEnough <= DAY
      ? [slowEnough, "The shortest idle time, from a minute up, at which reopening stays within the churn goal."]
      : [-1, "Closing idle connections only to reopen them is churn; the pool's size already bounds them."];
  const serverTimeoutMs = periodOf(inputs.serverTimeoutSeconds * SECOND);
  const underTimeout = `under the server's timeout of ${formatDuration(inputs.serverTimeoutSeconds)}`;

  if (client.expiry === "evictor") {
    const hurried = serverTimeoutMs < MINUTE;
    return {
      ...warm,
      minEvictableIdleMs: [-1, "Hard eviction ignores minIdle: it closes those connections, then reopens them."],
      softMinEvictableIdleMs: idleTime,
      evictionIntervalMs: [
        hurried ? serverTimeoutMs / 2 : 30 * SECOND,
        `The evictor tops up and tests idle connections${hurried ? `, ${underTimeout}` : ""}.`,
      ],
      testsPerEvictionRun: [-1, "Each run looks at every idle connection."],
      testWhileIdle: [true, "Finds dead connections before a request does."],
    };
  }
  if (client.refill === "start" && idleTime[0] < 0) {
    return { minIdle: [kept, "Idle connections above this are closed, so a churn goal this low takes all of them."] };
  }
  if (
    client.afterServerClose === "fail" &&
    periodOf(idleTime[0]) >= serverTimeoutMs &&
    inputs.serverTimeoutSeconds > 0
  ) {
    return {
      minEvictableIdleMs: [serverTimeoutMs * 0.8, `Expires ${underTimeout}, so no request gets a dead connection.`],
    };
  }
  return { ...warm, minEvictableIdleMs: idleTime };
}

/** The smallest settings that meet the goals for waits and churn, with a reason for each. */
export function* recommend(inputs: PoolInputs, client: PoolClient): Task<Recommendation> {
  const maxTotal = sizeNeeded(inputs);
  const maxIdle = yield* smallestMaxIdle(inputs, client, maxTotal);
  const when = inputs.scenario === "spike" ? " during the spike" : "";
  const choices: Choices = {
    maxTotal: [
      maxTotal,
      `The smallest pool in which at most ${formatExact(inputs.goalWaitingPercent)}% of requests wait${when}; ${formatNumber(peakDemand(inputs).meanInUse)} are in use on average.`,
    ],
    maxIdle: [
      maxIdle,
      maxIdle === maxTotal
        ? "Equal to the pool's size, so that no returned connection is thrown away."
        : "The fewest that meet the churn goal at this traffic; burstier traffic will churn more.",
    ],
    blockWhenExhausted: [true, "A short wait is better than a failed request."],
    maxWaitMs: [inputs.connectTimeoutMs, "The connect timeout: a stall becomes errors, not hung threads."],
    ...chooseExpiry(inputs, client, maxIdle),
  };
  const offered = Object.entries(choices).filter(([name]) => name in client.options);
  return {
    settings: { ...client.defaults, ...Object.fromEntries(offered.map(([name, [value]]) => [name, value])) },
    reasons: Object.fromEntries(offered.map(([name, [, reason]]) => [name, reason])),
  };
}

/** The settings that have a reason or that change, worded for the page and the command line. */
export const settingRows = (client: PoolClient, current: PoolSettings, { settings, reasons }: Recommendation) =>
  settingsOf(client)
    .filter((name) => reasons[name] || settings[name] !== current[name])
    .map((name) => ({
      option: optionName(client, name),
      current: formatSetting(name, current[name]),
      recommended: formatSetting(name, settings[name]),
      reason: reasons[name] ?? "The library's default.",
    }));
