import { readRecording } from "#lib/incidents/recording.ts";
import type { TimeRange } from "#lib/model/time.ts";
import { momentsAround, readClientList } from "#lib/store/client-lists.ts";
import type { Database } from "#lib/store/database.ts";
import { unpackToJson } from "#lib/store/pack.ts";
import { readSeries } from "#lib/store/series.ts";
import { readSettings } from "#lib/store/settings.ts";
import type { Threads } from "./threads.ts";

/** About a point a pixel, and a quarter of an hour at a point a second. */
const CHART_POINTS = 910;

export function createHistory(db: Database, { collector }: Threads) {
  return {
    read: (nodeId: number, range: TimeRange) => readRecording(db, nodeId, range, CHART_POINTS),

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
