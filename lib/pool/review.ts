import { formatDuration, formatNumber } from "#lib/model/format.ts";
import { SECOND } from "#lib/model/time.ts";
import { optionName, type PoolClient } from "./clients.ts";
import { type PoolFinding, poolFinding } from "./pool-finding.ts";
import { formatSetting, limitOf, type PoolSettings, periodOf, type SettingName } from "./settings.ts";

const LONG_WAIT_MS = 5 * SECOND;

/** Rules about settings that cannot both hold. The form shows these by the field. */
export const CONTRADICTIONS = ["pool-min-idle", "pool-max-idle-unreachable", "pool-wait-unused"];

/** `name` and `is` word a setting as its library does: "MaxIdle", "MaxIdle is 8". */
type Subject = PoolSettings & { client: PoolClient } & Record<"name" | "is", (setting: SettingName) => string>;

function* reviewSizes({ client, maxTotal, maxIdle, name, is }: Subject) {
  if (maxTotal <= 0) {
    const effect = maxTotal < 0 ? "when Redis stalls one process can take every slot" : "no request gets a connection";
    yield poolFinding(
      "pool-max-total",
      maxTotal < 0 ? "warning" : "critical",
      "maxTotal",
      `${is("maxTotal")}, so ${effect}.`,
      `Set ${name("maxTotal")} to the size that the traffic needs.`,
    );
  }
  if (limitOf(maxIdle) < limitOf(maxTotal)) {
    yield poolFinding(
      "pool-max-idle",
      maxIdle === 0 ? "critical" : "warning",
      "maxIdle",
      maxIdle === 0
        ? `${is("maxIdle")}, so every request opens a connection and closes it.`
        : `${is("maxIdle")} while ${is("maxTotal")}, so a burst opens connections and then throws them away.`,
      `Set ${name("maxIdle")} equal to ${name("maxTotal")}.`,
    );
  }
  if (maxTotal > 0 && maxIdle > Math.max(maxTotal, client.defaults.maxIdle)) {
    yield poolFinding(
      "pool-max-idle-unreachable",
      "info",
      "maxIdle",
      `${is("maxIdle")}, but ${is("maxTotal")}, so no more than that are ever open.`,
      "Check that the two are not swapped.",
    );
  }
}

function reviewMinIdle({ client, name, is, ...settings }: Subject) {
  const { maxTotal, maxIdle, minIdle, minEvictableIdleMs, evictionIntervalMs } = settings;
  const kept = Math.min(limitOf(maxIdle), limitOf(maxTotal));
  const about = (rule: string, severity: "info" | "warning", effect: string, fix: string) => [
    poolFinding(rule, severity, "minIdle", `${is("minIdle")}, ${effect}.`, fix),
  ];
  if (minIdle > kept) {
    const most = formatNumber(kept);
    return about("pool-min-idle", "warning", `but at most ${most} can be idle`, `Lower it to ${most} or less.`);
  }
  if (client.refill !== "evictor") return [];
  if (minIdle > 0 && evictionIntervalMs <= 0) {
    const fix = `Set ${name("evictionIntervalMs")}, such as to 30 s.`;
    return about("pool-no-evictor", "info", "but nothing tops the pool up: that takes an evictor, and it is off", fix);
  }
  if (minIdle > 0 && minEvictableIdleMs > 0) {
    const effect = `but hard eviction ignores it: a quiet pool closes and reopens those connections after ${formatSetting("minEvictableIdleMs", minEvictableIdleMs)}`;
    const fix = `Set ${name("minEvictableIdleMs")} to -1 and use ${name("softMinEvictableIdleMs")}.`;
    return about("pool-hard-eviction", "info", effect, fix);
  }
  if (Number.isFinite(kept) && minIdle < kept / 2) {
    const fix = `The usual advice is between half of ${name("maxIdle")} and all of it, with hard eviction off.`;
    return about("pool-cold-start", "info", "so the first burst after a quiet spell has to open its connections", fix);
  }
  return [];
}

function* reviewTimes({ client, name, is, ...settings }: Subject) {
  const { maxTotal, maxWaitMs, blockWhenExhausted, minEvictableIdleMs, testOnBorrow } = settings;
  if (maxTotal > 0 && blockWhenExhausted && limitOf(maxWaitMs) > LONG_WAIT_MS && client.options.maxWaitMs) {
    yield poolFinding(
      "pool-max-wait",
      // Some libraries' own defaults are long, but do end.
      maxWaitMs > 0 && maxWaitMs <= client.defaults.maxWaitMs ? "info" : "warning",
      "maxWaitMs",
      `${is("maxWaitMs")}, so when the pool runs dry requests hang${maxWaitMs < 0 ? " with no error" : " that long"}.`,
      `Set ${name("maxWaitMs")} to about the connect timeout, such as 2 s.`,
    );
  }
  if (!blockWhenExhausted && maxWaitMs > 0 && maxWaitMs !== client.defaults.maxWaitMs) {
    yield poolFinding(
      "pool-wait-unused",
      "info",
      "maxWaitMs",
      `${is("maxWaitMs")}, but this pool never waits: when it is full, requests fail at once.`,
      `Use ${name("blockWhenExhausted")} for them to wait.`,
    );
  }
  if (periodOf(minEvictableIdleMs) < SECOND) {
    yield poolFinding(
      "pool-short-idle-time",
      "warning",
      "minEvictableIdleMs",
      `${is("minEvictableIdleMs")}, so connections expire almost as soon as they are returned.`,
      "Check the unit: a bare number is nanoseconds in Go and milliseconds elsewhere.",
    );
  }
  if (testOnBorrow && client.validationPings) {
    yield poolFinding(
      "pool-test-on-borrow",
      "info",
      "testOnBorrow",
      `${name("testOnBorrow")} sends a PING before every command, which doubles the round trips.`,
      `Use ${name("testWhileIdle")}.`,
    );
  }
}

/** Milliseconds between the pings that an idle connection gets. */
function pingPeriod({ client, testWhileIdle, evictionIntervalMs }: Subject) {
  return periodOf(client.keepAliveMs ?? (client.validationPings && testWhileIdle ? evictionIntervalMs : 0));
}

function* reviewServerTimeout(subject: Subject, seconds: number) {
  const { client, name, testOnBorrow, minEvictableIdleMs, evictionIntervalMs } = subject;
  const expiresAfter = periodOf(minEvictableIdleMs) + (client.expiry === "evictor" ? periodOf(evictionIntervalMs) : 0);
  const safe = Math.min(pingPeriod(subject), expiresAfter) < seconds * SECOND;
  if (seconds === 0 || safe || testOnBorrow || client.afterServerClose !== "fail") return;
  yield poolFinding(
    "pool-server-timeout",
    "warning",
    "serverTimeoutSeconds",
    `The server closes connections idle for ${formatDuration(seconds)} before the pool notices, so the next request on one fails.`,
    client.validationPings
      ? `Turn ${name("testWhileIdle")} on, with ${name("evictionIntervalMs")} under the server's timeout.`
      : `Set ${name("minEvictableIdleMs")} under the server's timeout.`,
  );
}

/** What is wrong with the settings, whatever the traffic. */
export function reviewSettings(client: PoolClient, settings: PoolSettings, serverTimeoutSeconds = 0): PoolFinding[] {
  const name = (setting: SettingName) => optionName(client, setting);
  const is = (setting: SettingName) => `${name(setting)} is ${formatSetting(setting, settings[setting])}`;
  const subject = { ...settings, client, name, is };
  const findings = [
    ...reviewSizes(subject),
    ...reviewMinIdle(subject),
    ...reviewTimes(subject),
    ...reviewServerTimeout(subject, serverTimeoutSeconds),
  ];
  if (!client.multiplexing) return findings;
  const summary = `${client.label} sends ordinary commands over one shared connection, so a pool size is rarely the fix.`;
  return [poolFinding("pool-multiplexed", "info", "client", summary, client.multiplexing), ...findings];
}
