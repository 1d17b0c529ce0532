import { readRecording } from "#lib/incidents/recording.ts";
import { fingerprintOf, worstFirst } from "#lib/model/finding.ts";
import type { History } from "#lib/model/incident.ts";
import type { TimeRange } from "#lib/model/time.ts";
import { momentsAround, readClientList } from "#lib/store/client-lists.ts";
import type { Database } from "#lib/store/database.ts";
import { unpackToJson } from "#lib/store/pack.ts";
import { readSeries } from "#lib/store/series.ts";
import { readSettings } from "#lib/store/settings.ts";
import type { Threads } from "./threads.ts";

/** About a point a pixel, and a quarter of an hour at a point a second. */
const CHART_POINTS = 910;

/** Of a problem that keeps coming back. */
const WORST_EPISODES = 10;

export function createHistory(db: Database, { collector }: Threads) {
  return {
    async read(nodeId: number, range: TimeRange): Promise<History> {
      const history = await readRecording(db, nodeId, range, CHART_POINTS);
      const problems = Map.groupBy(history.findings, fingerprintOf).values();
      const findings = problems.flatMap((episodes) => episodes.slice(0, WORST_EPISODES)).toArray();
      return { ...history, findings: findings.sort(worstFirst) };
    },

    series: async (nodeId: number, range: TimeRange, maxPoints: number) =>
      readSeries(db, nodeId, range, { maxPoints, sampleSeconds: (await readSettings(db)).sampleSeconds }),

    moments: (nodeId: number, at: number) => momentsAround(db, nodeId, at),

    /** ClientColumns as JSON text: the latest list, or the stored one that held at `at`. */
    async clientList(nodeId: number, at?: number): Promise<string | null> {
      const latest = await collector.latestList(nodeId);
      const list =
        latest && (at ?? latest.at) >= latest.at ? latest : await readClientList(db, nodeId, at ?? Date.now());
      return list && unpackToJson(list.columns);
    },
  };
}

export type HistoryReader = ReturnType<typeof createHistory>;
