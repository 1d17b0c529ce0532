import { limitsIn } from "#lib/keys/big.ts";
import { addressOf } from "#lib/model/client.ts";
import { isUserError, UserError } from "#lib/model/errors.ts";
import type { KeyReport, ScanChoices } from "#lib/model/keys.ts";
import type { EventKind } from "#lib/model/sample.ts";
import { HOUR, SECOND } from "#lib/model/time.ts";
import type { Database } from "#lib/store/database.ts";
import { saveKeyReport } from "#lib/store/key-reports.ts";
import { listSchedules, noteScheduledScan, readKeySettings } from "#lib/store/key-settings.ts";
import { familyOf } from "#lib/store/servers.ts";
import { type RunningJob, startKeyJob } from "./key-job.ts";
import { log } from "./log.ts";
import type { Threads } from "./threads.ts";

const MAX_SCANS = 8;
const SCHEDULE_TICK_MS = 2 * SECOND;

const GENTLE: ScanChoices = { fullSpeed: false, exact: false, allowTouch: false };

/** `job` is set once the server has agreed to the scan. */
type Running = { job?: RunningJob; ended?: Promise<void> };

export function createKeyScans(
  db: Database,
  { collector, writer }: Threads,
  onSaved: (nodeId: number) => Promise<void>,
) {
  const running = new Map<number, Running>();
  const waiting = new Map<number, ScanChoices>();
  const problems = new Map<number, string>();

  function noteProblem(nodeId: number, error: unknown): void {
    if (!isUserError(error)) log.error(error, "A scan failed.");
    problems.set(nodeId, isUserError(error) ? error.message : "The scan failed. Poolglass's log has the cause.");
  }

  /** Its commands are left out of the figures, but the CPU that it takes is real, and the charts say whose it is. */
  const noteEvent = (nodeId: number, kind: EventKind, message: string) =>
    writer.record([{ nodeId, kind: "event", value: { at: Date.now(), kind, message } }]).catch(() => {});

  /** What a scan found is kept even if it stopped early. */
  async function finish(nodeId: number, { calls }: RunningJob): Promise<void> {
    await calls.scanEnded().catch((error) => noteProblem(nodeId, error));
    await noteEvent(nodeId, "scan-end", "The key scan ended.");
    const report = await calls.scanReport();
    if (report && (report.isComplete || report.keys > 0) && (await collector.keyAccess(nodeId))) {
      await saveKeyReport(db, nodeId, report);
      await onSaved(nodeId);
    }
  }

  async function start(nodeId: number, choices: ScanChoices): Promise<void> {
    if (running.has(nodeId)) throw new UserError("conflict", "A scan of this node is already running.");
    if (running.size >= MAX_SCANS)
      throw new UserError("rate_limited", `${MAX_SCANS} scans are running, which is the most.`);
    const scan: Running = {};
    const job = startKeyJob();
    running.set(nodeId, scan);
    problems.delete(nodeId);
    function release() {
      job.stop();
      running.delete(nodeId);
    }
    let replica = "";
    try {
      const access = await collector.keyAccess(nodeId);
      if (!access) throw new UserError("cannot_connect", "Poolglass is not watching this node.");
      const options = { ...choices, limits: limitsIn(await readKeySettings(db, nodeId)) };
      const source = (!choices.onPrimary && (await collector.scanSource(nodeId))) || { target: access.target };
      if (addressOf(source.target) !== addressOf(access.target)) replica = addressOf(source.target);
      await job.calls.startScan(source, options, replica ? await collector.scanUseAt(source.target) : access.useMemory);
    } catch (error) {
      release();
      throw error;
    }
    const where = replica && ` of the replica ${replica}`;
    noteEvent(nodeId, "scan", `Poolglass began a key scan${where}${choices.fullSpeed ? " at full speed" : ""}.`);
    scan.job = job;
    scan.ended = finish(nodeId, job)
      .catch((error) => noteProblem(nodeId, error))
      .finally(release);
  }

  async function cancel(nodeId: number): Promise<void> {
    waiting.delete(nodeId);
    const { job, ended } = running.get(nodeId) ?? {};
    // It may just have ended by itself.
    await job?.calls.cancelScan().catch(() => {});
    await ended;
  }

  /** Half of the places stay free for scans that someone is waiting on. */
  function startWaiting(): void {
    for (const [nodeId, choices] of waiting) {
      if (running.size >= MAX_SCANS / 2) return;
      waiting.delete(nodeId);
      start(nodeId, choices).catch((error) => noteProblem(nodeId, error));
    }
  }

  /** For a cluster, which may have more primaries than may be scanned at once. */
  function startInTurn(nodeIds: number[], choices: ScanChoices): void {
    for (const nodeId of nodeIds) if (!running.has(nodeId)) waiting.set(nodeId, choices);
    startWaiting();
  }

  async function tick(): Promise<void> {
    startWaiting();
    for (const nodeId of running.keys()) if (!(await collector.keyAccess(nodeId))) await cancel(nodeId);
    for (const { nodeId, hours, scheduledAt } of await listSchedules(db)) {
      const isDue = Math.abs(Date.now() - (scheduledAt ?? 0)) >= hours * HOUR;
      if (!isDue) continue;
      const primaries = await collector.primariesAmong((await familyOf(db, nodeId)).nodeIds);
      const statuses = await collector.statuses(primaries);
      const ready = primaries.filter((id, index) => statuses[index]?.state.kind === "up" && !running.has(id));
      if (ready.length === 0 || statuses.some((status) => status?.state.kind === "connecting")) continue;
      // Noted first, so that a scan that keeps failing is not tried again and again.
      await noteScheduledScan(db, nodeId, Date.now());
      startInTurn(ready, GENTLE);
    }
  }

  let ticking: Promise<void> | null = null;
  const timer = setInterval(() => {
    ticking ??= tick()
      .catch((error) => log.error(error, "Could not start the scheduled scans."))
      .finally(() => {
        ticking = null;
      });
  }, SCHEDULE_TICK_MS);

  return {
    start,
    cancel,
    startInTurn,

    isUnderWay: (nodeId: number) => running.has(nodeId) || waiting.has(nodeId),

    async status(nodeId: number) {
      const progress = await running
        .get(nodeId)
        ?.job?.calls.scanProgress()
        .catch(() => null);
      return { progress: progress ?? null, problem: problems.get(nodeId) ?? null };
    },

    reportSoFar: async (nodeId: number): Promise<KeyReport | null> =>
      (await running
        .get(nodeId)
        ?.job?.calls.scanReport()
        .catch(() => null)) ?? null,

    async stop(): Promise<void> {
      clearInterval(timer);
      await ticking;
      await Promise.all(running.keys().map(cancel));
    },
  };
}
