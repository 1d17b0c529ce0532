import { isBig, limitsIn } from "#lib/keys/big.ts";
import { compareReports } from "#lib/keys/compare.ts";
import { harmOf, keyFindings, namesKey } from "#lib/keys/harm.ts";
import { listedKeys } from "#lib/keys/report.ts";
import { found } from "#lib/model/errors.ts";
import type { KeyRef, KeyReport, KeySettings } from "#lib/model/keys.ts";
import { lazyfreeWith } from "#lib/model/server-options.ts";
import type { Database } from "#lib/store/database.ts";
import { deleteKeyReport, findKeyReport, listKeyReports, slowCommandsOnKeys } from "#lib/store/key-reports.ts";
import { readKeySettings, saveKeySettings } from "#lib/store/key-settings.ts";
import { optionsOfNode } from "#lib/store/servers.ts";
import { briefCollector, briefServer } from "./key-briefing.ts";
import { createKeyScans } from "./key-scans.ts";
import { createKeyUploads } from "./key-uploads.ts";
import type { Threads } from "./threads.ts";

const REPORTS_SEARCHED = 12;

/** Characters of a name that surely fit the 128 bytes which the slow log keeps. */
const SLOW_LOG_KEEPS = 32;

export function createKeys(db: Database, threads: Threads) {
  const { collector } = threads;
  const brief = (nodeId: number) => briefCollector(db, threads, nodeId);
  const scans = createKeyScans(db, threads, brief);
  const uploads = createKeyUploads(db);
  const stored = async (id: string) => found(await findKeyReport(db, id), "report");

  async function withFindings(nodeId: number | null, report: KeyReport) {
    const { linkMbits } = await readKeySettings(db, nodeId);
    const slowCommands = nodeId === null ? [] : await slowCommandsOnKeys(db, nodeId, report.source.at);
    return { ...report, findings: keyFindings(report, { linkMbits, slowCommands }) };
  }

  /** The key as the node's latest reports list it, newest first. */
  async function sightings(nodeId: number, { db: number, key }: KeyRef) {
    const headings = (await listKeyReports(db, nodeId)).slice(0, REPORTS_SEARCHED);
    const reports = await Array.fromAsync(headings, async ({ id }) => ({
      reportId: id,
      row: await findKeyReport(db, id),
    }));
    return reports.flatMap(({ reportId, row }) => {
      const listed = row && listedKeys(row.report).find((each) => each.db === number && each.key === key);
      return listed ? { ...listed, reportId, at: row.report.source.at } : [];
    });
  }

  return {
    scans,
    uploads,

    /** A null node has the dumps that were given to no server. */
    reports: (nodeId: number | null) => listKeyReports(db, nodeId),

    async overview(nodeId: number) {
      // In this order, so that a scan that has just ended is never missing from both.
      const scan = await scans.status(nodeId);
      return { ...scan, settings: await readKeySettings(db, nodeId), reports: await listKeyReports(db, nodeId) };
    },

    async configure(nodeId: number, changes: Partial<KeySettings>): Promise<void> {
      await saveKeySettings(db, nodeId, changes);
      await briefServer(db, threads, nodeId);
    },

    async report(id: string) {
      const { nodeId, report } = await stored(id);
      return withFindings(nodeId, report);
    },

    reportSoFar: async (nodeId: number) => withFindings(nodeId, found(await scans.reportSoFar(nodeId), "running scan")),

    /** From the earlier of the two to the later. */
    async compare(id: string, otherId: string) {
      const [one, other] = [(await stored(id)).report, (await stored(otherId)).report];
      return other.source.at <= one.source.at ? compareReports(other, one) : compareReports(one, other);
    },

    async removeReport(id: string): Promise<void> {
      const { nodeId } = await stored(id);
      await deleteKeyReport(db, id);
      if (nodeId !== null) await brief(nodeId);
    },

    async inspect(nodeId: number, ref: KeyRef) {
      const now = Date.now();
      const { lazyfree, dataBytes, ...seen } = found(await collector.inspectKey(nodeId, ref), "watched node");
      const { key } = seen;
      const settings = await readKeySettings(db, nodeId);
      const [limits, { linkMbits }] = [limitsIn(settings), settings];
      const nearMatches = await slowCommandsOnKeys(
        db,
        nodeId,
        now,
        ref.key.slice(0, SLOW_LOG_KEEPS).replace(/\p{Surrogate}$/u, ""),
      );
      const slowCommands = nearMatches
        .filter((slow) => namesKey(slow, ref.key))
        .sort((a, b) => b.microseconds - a.microseconds);
      const node = {
        bytes: dataBytes,
        source: { at: now, lazyfree: lazyfreeWith(lazyfree, (await optionsOfNode(db, nodeId)).declared) },
      };
      const finding = key && isBig(key, limits) ? harmOf(key, node, { linkMbits, slowCommands }) : null;
      return { ...seen, at: now, limits, finding, slowCommands, sightings: await sightings(nodeId, ref) };
    },

    measureExactly: async (nodeId: number, ref: KeyRef, onPrimary: boolean) =>
      found(await collector.measureKey(nodeId, ref, onPrimary), "watched node"),

    async stop(): Promise<void> {
      uploads.stop();
      await scans.stop();
    },
  };
}
