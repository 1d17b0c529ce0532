import { estimateChurn } from "#lib/connections/churn.ts";
import { triage } from "#lib/findings/triage/triage.ts";
import type { Tally } from "#lib/model/churn.ts";
import { UserError } from "#lib/model/errors.ts";
import { fingerprintOf, type SeenFinding, worstFirst } from "#lib/model/finding.ts";
import { clamp, mean } from "#lib/model/math.ts";
import type { CommandWindow, Metric } from "#lib/model/sample.ts";
import type { Target } from "#lib/model/server.ts";
import { SECOND } from "#lib/model/time.ts";
import { Sampler } from "./sampler.ts";
import { Watch } from "./watch.ts";

/** Lower than a finding needs: whoever runs a check wants to know who connects at all. */
const TRACE_ABOVE = 2;

/** A stall is worth watching to its end, but not for ever. */
const PATIENCE_MS = 15 * SECOND;

/** Resolves once `seconds` of rates are in. Rejects if the server never answered, or stops answering. */
function sampleFor(sampler: Sampler, seconds: number): Promise<void> {
  const { promise, resolve, reject } = Promise.withResolvers<void>();
  let [firstAt, giveUp]: [number?, NodeJS.Timeout?] = [];
  sampler
    .on("sample", ({ at }) => {
      firstAt ??= at;
      if (at - firstAt >= seconds * SECOND) resolve();
    })
    .on("state", (state) => {
      if (!("message" in state)) return void giveUp?.close();
      const left = firstAt === undefined ? 0 : state.since + PATIENCE_MS - Date.now();
      giveUp?.close();
      giveUp = setTimeout(() => reject(new UserError("cannot_connect", state.message)), Math.max(0, left));
    });
  return promise;
}

/** Watches a node for a while, keeping nothing, and says what the dashboard would. */
export async function watchNode(target: Target, seconds: number) {
  // Leaks and pool limits need several lists.
  const sampler = new Sampler(target, {
    sampleSeconds: 1,
    detailSeconds: clamp(Math.floor(seconds / 4), 1, 5),
    traceAbove: TRACE_ABOVE,
  });
  const watch = new Watch(sampler);
  const [tallies, commands, seen]: [Tally[], CommandWindow[], Map<string, SeenFinding>] = [[], [], new Map()];
  sampler.on("trace", (tally) => tallies.push(tally)).on("commands", (window) => commands.push(window));
  watch.on("findings", (findings) => {
    // What a rule says now replaces what it said on less evidence. A problem that has passed stays, unless it was only a note.
    for (const [fingerprint, { rule, severity }] of seen) {
      if (severity === "info" || findings.some((finding) => finding.rule === rule)) seen.delete(fingerprint);
    }
    for (const finding of findings) seen.set(fingerprintOf(finding), finding);
  });

  const done = sampleFor(sampler, seconds);
  const running = sampler.run();
  await done.finally(() => sampler.stop());
  await running;

  const { samples, slowCommands, thresholds, traceProblem } = watch.evidence;
  const rate = (metric: Metric) => mean(samples.flatMap((sample) => sample[metric] ?? [])) || 0;
  const { observedShare, sources } = estimateChurn(tallies);
  const findings = [...seen.values()].sort(worstFirst);
  const { product, checks } = watch.status;
  const range = { from: samples[0]?.at ?? 0, to: Date.now() };
  const result = {
    product,
    seconds,
    newConnectionsPerSecond: rate("newConnectionsPerSecond"),
    rejectedConnectionsPerSecond: rate("rejectedConnectionsPerSecond"),
    commandsPerSecond: rate("commandsPerSecond"),
    connectedClients: samples.at(-1)?.connectedClients ?? null,
    observedShare,
    churnSources: sources.map(({ host, perSecond, share, clients }) => ({
      host,
      perSecond,
      share,
      clients: clients.slice(0, 5),
    })),
    traceProblem,
    findings,
    checks: checks.filter(({ rule }) => !findings.some((finding) => finding.rule === rule)),
    triage: triage({ samples, commands, slowCommands: slowCommands ?? [], findings }, range, thresholds),
  };
  return { result, evidence: watch.evidence };
}

export const checkServer = async (target: Target, seconds: number) => (await watchNode(target, seconds)).result;

export type CheckResult = Awaited<ReturnType<typeof checkServer>>;
