import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { freezeIncident, type IncidentDraft } from "#lib/incidents/freeze.ts";
import { MINUTE } from "#lib/model/time.ts";
import { openDatabase } from "#lib/store/database.ts";
import { type Entry, record } from "#lib/store/history.ts";
import { sealReadings } from "#lib/store/readings.ts";
import { applyRetention } from "#lib/store/retention.ts";
import { readSettings } from "#lib/store/settings.ts";
import { log } from "./log.ts";
import { connect } from "./rpc.ts";

// SQLite blocks the thread that calls it, so bulk writes get their own, away from pages and from sampling.

const { databaseFile, collectorPort } = workerData as { databaseFile: string; collectorPort: MessagePort };
const db = await openDatabase(databaseFile);

let tidying = Promise.resolve();

function tidy(): Promise<void> {
  const report = (error: Error) => log.error(error, "Could not tidy the history.");
  tidying = tidying.then(async () => {
    // Retention runs even if sealing failed, since on a full disk it is the cure.
    await sealReadings(db, Date.now()).catch(report);
    await readSettings(db)
      .then((settings) => applyRetention(db, settings, Date.now()))
      .catch(report);
  });
  return tidying;
}

const timer = setInterval(tidy, MINUTE);

const writer = {
  record: (entries: Entry[]) => record(db, entries),
  freezeIncident: (draft: IncidentDraft) => freezeIncident(db, draft),
  // Imported on use: the readers of pool configs are large.
  freezePaste: async (title: string, paste: string) =>
    (await import("#lib/incidents/pasted.ts")).freezePaste(db, title, paste),
  tidy,
  close() {
    clearInterval(timer);
    return db.close();
  },
};

export type Writer = typeof writer;

connect(parentPort as MessagePort, writer);
connect(collectorPort, writer);
tidy();
