import { requestShare } from "#lib/connections/request-share.ts";
import { found, UserError } from "#lib/model/errors.ts";
import { MINUTE, SECOND, type TimeRange } from "#lib/model/time.ts";
import { type ComparedChange, judgeChange, sideOf } from "#lib/pool/before-after.ts";
import { createChange, deleteChange, findChange, listChanges } from "#lib/store/changes.ts";
import type { Database } from "#lib/store/database.ts";
import { readCommandWindows } from "#lib/store/readings.ts";
import { familyOf } from "#lib/store/servers.ts";
import type { HistoryReader } from "./history.ts";

const POINTS = 1210;
/** The caller's clock may be a little ahead of ours. */
const CLOCK_SKEW_MS = MINUTE;

/** A server's marked moments, and what one of its nodes did before and after each. */
export function createChanges(db: Database, history: HistoryReader) {
  const homeOf = async (nodeId: number) => (await familyOf(db, nodeId)).homeId;
  return {
    list: async (nodeId: number) => listChanges(db, await homeOf(nodeId)),

    async mark(nodeId: number, note: string, at = Date.now()) {
      if (at > Date.now() + CLOCK_SKEW_MS) throw new UserError("invalid_input", "at: that moment has not come yet.");
      return createChange(db, await homeOf(nodeId), Math.min(at, Date.now()), note);
    },

    remove: async (nodeId: number, id: string) =>
      void found((await deleteChange(db, await homeOf(nodeId), id)) || null, "change"),

    /** Up to `seconds` on each side, stopping at the neighbouring changes. */
    async compare(nodeId: number, id: string, seconds: number): Promise<ComparedChange> {
      const { change, previous, next } = found(await findChange(db, await homeOf(nodeId), id), "change");
      const from = Math.max(change.at - seconds * SECOND, previous?.at ?? 0);
      const end = Math.min(change.at + seconds * SECOND, next?.at ?? Number.POSITIVE_INFINITY);
      const to = Math.max(change.at, Math.min(end, Date.now()));
      const series = await history.series(nodeId, { from, to }, POINTS);
      const side = async (range: TimeRange) => {
        const windows = await readCommandWindows(db, nodeId, range);
        return sideOf(
          series,
          range,
          requestShare(windows.filter(({ at, seconds }) => at - seconds * SECOND >= range.from)),
        );
      };
      const [before, after] = [await side({ from, to: change.at }), await side({ from: change.at, to })];
      return { change, before, after, verdict: judgeChange(before, after), isComplete: to >= end, series };
    },
  };
}
