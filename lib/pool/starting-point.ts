import type { Finding } from "#lib/model/finding.ts";
import { formatCount, formatNumber, formatPercent } from "#lib/model/format.ts";
import { clamp, sumOf } from "#lib/model/math.ts";
import { poolLabel, type ReportedPool } from "#lib/model/pool-usage.ts";
import { hasPool, POOL_CLIENTS } from "./clients.ts";
import { type InputName, type PoolInputs, readInputs } from "./inputs.ts";
import type { AppHost, Load } from "./observed.ts";
import { COMMONS_POOL_DEFAULTS, SETTING_NAMES } from "./settings.ts";

/** What is known of a server's clients. Null is unknown. */
export type Observed = {
  hosts: AppHost[];
  load: Load | null;
  maxclients: number | null;
  timeoutSeconds: number | null;
  /** Worst first. A finding's magnitude is new connections a second. */
  churnFindings: Finding[];
  /** The address asked about. */
  host?: string | undefined;
  /** The pool asked about, as its application reported it, and all the pools of its service. */
  reported?: { pool: ReportedPool; service: ReportedPool[] } | undefined;
};

/** The server `measured` it, the application `reported` it, or it is a `guess`. */
export type Basis = "measured" | "reported" | "guess";

/** Values for the lab's inputs, each with where it came from. */
export type Prefill = { [Name in InputName]?: { value: PoolInputs[Name]; basis: Basis; why: string } };

/** What a server's lab opens with: whose pool it is, and the others on offer. */
export type PoolStart = {
  prefill: Prefill;
  subject: { host?: string | null | undefined; pool?: number | null };
  hosts: AppHost[];
  pools: ReportedPool[];
};

const as =
  (basis: Basis) =>
  <const T>(value: T, why: string) => ({ value, basis, why });
const [measured, reported, guess] = [as("measured"), as("reported"), as("guess")];
const rounded = (value: number) => Number(value.toPrecision(3));

const NO_BURSTS = guess(1, "The server cannot see this.");
const GUESSED_HOLD_MS = 1;
const LARGEST_BURST = 500;
const GUESSED_QPS = 1000;
/** Below these, new connections are the ordinary coming and going. */
const CHURNING = { perSecond: 1, share: 0.005 };
/** Above this share of requests, no connection is kept at all. */
const KEEPS_NOTHING = 0.98;
/** Bursts of 50 on a maxIdle of 8. */
const TYPICAL_SHARE_REOPENED = 0.84;

/** One host's part of the load. Commands cannot be traced, so they are divided evenly, unless its churn needs more. */
function hostLoad({ hosts, host, load, churnFindings }: Observed, fleetSize: number) {
  const { requests = 0, churn = 0 } = load ?? {};
  const own = churnFindings.find((finding) => finding.host === host);
  const unnamed = churnFindings.find((finding) => !finding.host);
  // Where other hosts are named, the churn is theirs.
  const shared = churnFindings.length > 0 ? (unnamed?.magnitude ?? 0) : churn;
  const even = requests / Math.max(1, hosts.length);
  return {
    requests: own ? clamp(own.magnitude / TYPICAL_SHARE_REOPENED, even, requests) : even,
    churn: own?.magnitude ?? shared / fleetSize,
    isEven: !own || own.magnitude / TYPICAL_SHARE_REOPENED <= even || even === requests,
    maxIdle: (own ?? unnamed)?.suggestedMaxIdle,
    peak: (own ?? unnamed)?.peakConnections,
  };
}

/** The fleet is the hosts that use the same library as the one asked about. */
function fromServer(observed: Observed) {
  const { hosts, host, maxclients, timeoutSeconds } = observed;
  const subject = hosts.find((candidate) => candidate.host === host) ?? hosts[0];
  const { fleet = [], others = [] } = Object.groupBy(hosts, ({ client }) =>
    client === subject?.client ? "fleet" : "others",
  );
  const fleetSize = Math.max(1, fleet.length);
  const load = hostLoad(observed, fleetSize);
  const requests = rounded(load.requests * fleetSize);
  const qps = !load.isEven
    ? guess(requests, `As if each host were as busy as the churn of ${host} implies.`)
    : others.length > 0
      ? guess(requests, `An even share, for ${fleet.length} of ${hosts.length} hosts.`)
      : measured(requests, "At its busiest, less handshakes.");
  const othersEach = Math.ceil(sumOf(others, ({ open }) => open) / others.length);
  const prefill: Prefill = {
    qps: requests >= 1 ? qps : guess(GUESSED_QPS, "No traffic was seen."),
    rateScope: guess("fleet", "Divided evenly among the hosts."),
    holdMs: guess(GUESSED_HOLD_MS, "The server cannot see this."),
    instances: subject ? measured(fleet.length, "Addresses connected.") : guess(1, "No client was seen."),
    processesPerInstance: guess(1, "The server sees only addresses."),
    maxclients: maxclients === null ? guess(10_000, "Redis's default.") : measured(maxclients, "The server's setting."),
    serverTimeoutSeconds:
      timeoutSeconds === null ? guess(0, "The server did not say.") : measured(timeoutSeconds, "The server's setting."),
    client: subject?.client
      ? measured(subject.client, `As the connections from ${subject.host} name it.`)
      : guess("jedis", "The connections name no library."),
    ...(load.maxIdle !== undefined && { maxIdle: guess(load.maxIdle, "The connections that outlast its bursts.") }),
    ...(othersEach > 0 && {
      otherServices: measured(`Other hosts ${others.length}x${othersEach}`, "What they hold now, on average."),
    }),
  };
  return { prefill, open: subject?.open ?? 0, load };
}

function fromReports({ pool, service }: NonNullable<Observed["reported"]>): Prefill {
  const by = `By ${poolLabel(pool)}.`;
  const hosts = new Set(service.map(({ host }) => host)).size;
  const { borrowedPerSecond, meanHoldMs, maxTotal, maxIdle, minIdle } = pool;
  const sizes = Object.entries({ maxTotal, maxIdle, minIdle }).filter(([, size]) => typeof size === "number");
  return {
    instances: reported(hosts, `Hosts of ${pool.service}.`),
    processesPerInstance: reported(Math.ceil(service.length / hosts), `From ${formatCount(service.length, "pool")}.`),
    ...(borrowedPerSecond && {
      qps: reported(rounded(borrowedPerSecond), "Borrows, in its last report."),
      rateScope: reported("process", by),
    }),
    ...(meanHoldMs && { holdMs: reported(rounded(meanHoldMs), "In its last report.") }),
    ...Object.fromEntries(sizes.map(([name, size]) => [name, reported(size, by)])),
  };
}

/** A pool that would do what was seen. Each burst reopens all but maxIdle, so the share reopened gives its size. */
function guessPool(known: Prefill, open: number, { peak = 0, ...load }: Load & { peak?: number | undefined }): Prefill {
  const client = known.client?.value ?? "jedis";
  const share = load.requests > 0 ? Math.min(1, load.churn / load.requests) : 0;
  const churns = share >= CHURNING.share && load.churn >= CHURNING.perSecond;
  if (!hasPool(client)) return { burst: NO_BURSTS };

  const { defaults, options } = POOL_CLIENTS[client];
  const byDefault = <T>(value: T) => guess(value, "The library's default.");
  const atLeast = (size: number, usual: number, why: string) =>
    usual >= 0 && size > usual ? guess(size, why) : byDefault(usual);
  const holds = `The host holds ${formatNumber(open)} now.`;
  const quiet: Prefill = {
    ...Object.fromEntries(SETTING_NAMES.map((name) => [name, byDefault(defaults[name])])),
    burst: NO_BURSTS,
    maxTotal: atLeast(open, defaults.maxTotal, holds),
    maxIdle: atLeast(open, defaults.maxIdle, holds),
  };
  if (!churns || !options.maxIdle) return quiet;

  const kept = known.maxIdle?.value ?? (share > KEEPS_NOTHING ? 0 : COMMONS_POOL_DEFAULTS.maxIdle);
  const fitting = Math.round(kept / (1 - Math.min(share, KEEPS_NOTHING)));
  // Never less than it was seen to open, or the pool that is recommended would make requests wait.
  const burst = clamp(Math.max(fitting, peak), 1, LARGEST_BURST);
  return {
    ...quiet,
    ...(burst > 1 && {
      burst: guess(burst, peak > fitting ? "The most that it was seen to open." : "Roughly fits the churn seen."),
    }),
    maxTotal: atLeast(Math.max(open, 3 * burst, 2 * kept), defaults.maxTotal, "Room for such bursts."),
    maxIdle: guess(kept, `${formatPercent(share)} of requests open a connection.`),
  };
}

export const valuesOf = (prefill: Prefill): Partial<PoolInputs> =>
  Object.fromEntries(Object.entries(prefill).map(([name, { value }]) => [name, value]));

/** The lab's inputs for what was seen. What an application reports replaces what the server can only estimate. */
export function startingPoint(observed: Observed): Prefill {
  const server = fromServer(observed);
  const known = { ...server.prefill, ...(observed.reported && fromReports(observed.reported)) };
  const { borrowedPerSecond: requests, createdPerSecond: churn } = observed.reported?.pool ?? {};
  const load = requests && typeof churn === "number" ? { requests, churn } : server.load;
  const prefill = { ...guessPool(known, server.open, load), ...known };
  // A guess must not open the lab on an error that the user did not make.
  if (readInputs(valuesOf(prefill)).errors?.burst) prefill.burst = NO_BURSTS;
  return prefill;
}
