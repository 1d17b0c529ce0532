import { type Shard, skewVerdicts } from "#lib/findings/cluster-memory-skew.ts";
import { keyFindings } from "#lib/keys/harm.ts";
import { mergeReports, type ShardReport } from "#lib/keys/merge.ts";
import { addressOf } from "#lib/model/client.ts";
import { isUserError, UserError } from "#lib/model/errors.ts";
import { formatCount } from "#lib/model/format.ts";
import type { ScanOptions, SeenKey } from "#lib/model/keys.ts";
import type { Target } from "#lib/model/server.ts";
import { countSlots, shardsOf, type Topology } from "#lib/model/topology.ts";
import { targetAt } from "#lib/redis/announced.ts";
import { discover, endpointFor } from "#lib/redis/discover.ts";
import { visit } from "#lib/redis/probe.ts";
import { parseLocalTarget } from "#lib/redis/target.ts";
import { SlowlogReader } from "#lib/sampler/slowlog.ts";
import { Scan } from "#lib/scan/scan.ts";
import { chooseSource, type ScanSource } from "#lib/scan/source.ts";
import type { ConnectionFlags } from "./connection-options.ts";
import type { KeyLines } from "./key-lines.ts";
import { showProgress } from "./progress-bar.ts";

type Job = { options: ScanOptions; linkMbits: number; lines: KeyLines | null; signal: AbortSignal };

const cancelledEarly = () => new UserError("cannot_connect", "The scan was cancelled before the server answered.");

async function scanNode(target: Target, { options, linkMbits, lines, signal }: Job) {
  async function onPage(keys: SeenKey[]) {
    for (const key of keys) lines?.add(key);
    await lines?.flush();
  }
  const { info, source, slowOnPrimary } = await visit(target, async (connection, info) => {
    const source: ScanSource = options.onPrimary ? { target } : await chooseSource(connection, target, info);
    // A replica's slow log knows nothing of the reads on its primary.
    const reader = source.target !== target && new SlowlogReader({ connection, name: "", clientId: null });
    return { info, source, slowOnPrimary: reader ? await reader.read(info).catch(() => []) : null };
  });
  if (signal.aborted) throw cancelledEarly();
  const scan = new Scan(source.target, options, { source, ...(lines && { onPage }) });
  signal.addEventListener("abort", () => scan.cancel());
  using _bar = showProgress(
    () => scan.progress,
    (done) => `${formatCount(done, "key")} of ${addressOf(source.target)}`,
  );
  await scan.run();
  const report = scan.report();
  if (!report) throw cancelledEarly();
  const findings = keyFindings(report, { linkMbits, slowCommands: slowOnPrimary ?? scan.slowCommands });
  return { info, report: { ...report, findings } };
}

/** A shard at a time. One that cannot be read is left out, and named. */
async function scanCluster(target: Target, topology: Topology, job: Job) {
  const [parts, shards, problems]: [ShardReport[], Shard[], string[]] = [[], [], []];
  for (const { primary } of shardsOf(topology)) {
    const at = targetAt(target, endpointFor(target, primary));
    const seen = job.signal.aborted
      ? null
      : await scanNode(at, job).catch((error) =>
          isUserError(error) ? void problems.push(error.message) : Promise.reject(error),
        );
    if (seen) parts.push({ node: addressOf(at), report: seen.report });
    shards.push({ address: addressOf(at), slots: countSlots(primary), info: seen?.info ?? null, scan: seen?.report });
  }
  const report = mergeReports(`the cluster at ${addressOf(target)}`, parts, shards.length);
  if (!report)
    throw new UserError(
      "cannot_connect",
      problems[0] ?? "No node of the cluster was read, as none serves a slot or the scan was cancelled.",
    );
  report.source.notes.push(...problems);
  const nodes = parts.map(({ node, report: { source, keys, bytes } }) => ({
    address: node,
    read: source.name,
    keys,
    bytes,
  }));
  return { report: { ...report, nodes }, skew: skewVerdicts(shards).findings, problem: problems[0] };
}

export async function reportOnServer(url: string, flags: ConnectionFlags, given: Omit<Job, "signal">) {
  const { entry, topology, problem } = await discover(parseLocalTarget(url, flags));
  if (problem) console.error(problem);
  // The first Ctrl-C gives the report so far.
  const cancelling = new AbortController();
  process.once("SIGINT", () => cancelling.abort());
  const job = { ...given, signal: cancelling.signal };
  if (topology?.kind === "cluster") return scanCluster(entry, topology, job);
  return { report: (await scanNode(entry, job)).report, skew: [], problem: undefined };
}
