import { roleOf } from "#lib/connections/classify.ts";
import type { Client } from "#lib/model/client.ts";
import { formatBytes, formatCount, formatNumber } from "#lib/model/format.ts";
import { type Info, numberIn } from "#lib/model/info.ts";
import { maxBy, sumOf } from "#lib/model/math.ts";
import { culpritsAmong, identify, listHosts } from "./culprits.ts";
import { type Evidence, fine, type Outcome, type Problem, type Rule, unknown } from "./rule.ts";

const MB = 1024 ** 2;
const CRITICAL_BYTES = 256 * MB;

/** The soft limit that Redis gives replicas by default, and about how long a full sync takes at most. */
const SYNC = { bytes: 64 * MB, seconds: 600 };
const LONG_REPLY_QUEUE = 10_000;

/** Poolglass's own client list is a reply too, of up to this much for each client. */
const OWN_BYTES_PER_CLIENT = 800;

type Kind = {
  field: "outputBuffer" | "queryBuffer";
  title: string;
  /** What the bytes are. */
  holds: string;
  leastBytes: number;
  /** The largest that INFO recalls, where that says anything of applications. */
  recentPeak: number | null;
  isHarmless(client: Client): boolean;
  fixFor(client?: Client): string;
};

const severityOf = (bytes: number) => (bytes >= CRITICAL_BYTES ? "critical" : "warning");

function checkBuffers({ clients, clientsProblem, book }: Evidence, kind: Kind): Outcome {
  const size = (client: Client) => client[kind.field];
  const swollen =
    clients?.clients.filter((client) => size(client) >= kind.leastBytes && !kind.isHarmless(client)) ?? [];
  const problems = culpritsAmong(swollen, book).map(({ name, about, parts }): Problem => {
    const [bytes, largest] = [sumOf(parts, size), maxBy(parts, size) as Client];
    const who =
      parts.length > 1
        ? formatCount(parts.length, "connection")
        : `a ${roleOf(largest)?.replace("blocked", "blocked client") ?? "client"}`;
    return {
      severity: severityOf(bytes),
      summary: `The server holds ${formatBytes(bytes)} of ${kind.holds} for ${who} at ${name}.`,
      ...about,
      evidence: [...identify(largest), ...listHosts(parts.map(({ host }) => host))],
      fix: kind.fixFor(largest),
      magnitude: bytes,
    };
  });
  if (problems.length > 0) return problems;

  const listed = maxBy(clients?.clients ?? [], size);
  const [largestListed, peak] = [listed ? size(listed) : 0, kind.recentPeak ?? 0];
  // A listed connection of about that size has been found harmless above.
  if (peak >= kind.leastBytes && largestListed < kind.leastBytes) {
    const summary = `The server recently held ${formatBytes(peak)} of ${kind.holds} for one client.`;
    return [{ severity: severityOf(peak), summary, evidence: [], fix: kind.fixFor(), magnitude: peak }];
  }
  if (!clients && kind.recentPeak === null) return unknown(`${kind.title} are unknown. ${clientsProblem}`);
  return fine(`${kind.title} are in order: the largest is ${formatBytes(clients ? largestListed : peak)}.`);
}

const isSyncing = (info: Info) =>
  Object.keys(info).some((field) => /^slave\d+$/.test(field) && !info[field]?.includes("online"));

function recentOutputPeak({ info, isPaste }: Evidence): number | null {
  const peak = info && numberIn(info, "client_recent_max_output_buffer");
  if (!info || peak === null) return null;
  const own = isPaste ? 0 : OWN_BYTES_PER_CLIENT * (numberIn(info, "connected_clients") ?? 0);
  return peak <= Math.max(own, isSyncing(info) ? SYNC.bytes : 0) ? 0 : peak;
}

const OUTPUT_FIXES: Record<string, string> = {
  subscriber:
    "Speed up the subscriber or shrink the messages. client-output-buffer-limit pubsub decides when it is cut off.",
  replica:
    "The replica is not keeping up: check its link and its load. Past client-output-buffer-limit replica it must sync again in full.",
  monitor: "Kill this connection: MONITOR gets a copy of every command.",
};
const OUTPUT_FIX =
  "Read replies sooner, bound pipelines, and page through big values. maxmemory-clients keeps such buffers from evicting data.";

export const outputBuffer: Rule = {
  name: "output-buffer",
  check(evidence) {
    // Before 5.0, INFO counts replies and not bytes.
    const queued = (evidence.info && numberIn(evidence.info, "client_longest_output_list")) ?? null;
    const outcome = checkBuffers(evidence, {
      field: "outputBuffer",
      title: "Output buffers",
      holds: "unread replies",
      leastBytes: evidence.thresholds.outputBufferMb * MB,
      recentPeak: recentOutputPeak(evidence),
      isHarmless: ({ command, outputBuffer, age }) =>
        /^p?sync$/.test(command) && outputBuffer < SYNC.bytes && (age ?? 0) < SYNC.seconds,
      fixFor: (client) => OUTPUT_FIXES[(client && roleOf(client)) ?? ""] ?? OUTPUT_FIX,
    });
    if (Array.isArray(outcome) || queued === null) return outcome;
    const queue = `The longest queue of unread replies, for one client, is ${formatNumber(queued)}.`;
    if (queued < LONG_REPLY_QUEUE) return evidence.clients ? outcome : fine(queue);
    return [{ severity: "warning", summary: queue, evidence: [], fix: OUTPUT_FIX, magnitude: queued }];
  },
};

export const queryBuffer: Rule = {
  name: "query-buffer",
  check: (evidence) =>
    checkBuffers(evidence, {
      field: "queryBuffer",
      title: "Query buffers",
      holds: "unprocessed input",
      leastBytes: evidence.thresholds.queryBufferMb * MB,
      recentPeak:
        evidence.info &&
        (numberIn(evidence.info, "client_recent_max_input_buffer") ??
          numberIn(evidence.info, "client_biggest_input_buf")),
      isHarmless: () => false,
      fixFor: (client) =>
        client && roleOf(client) === "blocked"
          ? "It keeps writing behind its own blocking command: give blocking calls a connection of their own."
          : "Split very large values and bound pipelines. Past client-query-buffer-limit the server closes the connection.",
    }),
};
