import type { IncidentDraft } from "#lib/incidents/freeze.ts";
import { openShare, shareIncident, shareOf } from "#lib/incidents/shares.ts";
import { found, UserError } from "#lib/model/errors.ts";
import type { Database } from "#lib/store/database.ts";
import {
  deleteIncident,
  findIncident,
  findIncidentClientList,
  incidentExists,
  listIncidents,
} from "#lib/store/incidents.ts";
import { unpackToJson } from "#lib/store/pack.ts";
import { deleteShare, listShares } from "#lib/store/shares.ts";
import type { Threads } from "./threads.ts";

export function createIncidents(db: Database, { collector, writer }: Threads) {
  const existing = async (id: string) => found((await incidentExists(db, id)) ? id : null, "incident");

  /** ClientColumns as JSON text. */
  const clientList = async (id: string, at?: number) =>
    unpackToJson(found(await findIncidentClientList(db, id, at), "client list").columns);

  return {
    async save(draft: IncidentDraft): Promise<string> {
      const now = Date.now();
      if (draft.from >= now) throw new UserError("invalid_input", "from: the range has not begun yet.");
      await collector.flush(draft.nodeId);
      return writer.freezeIncident({ ...draft, to: Math.min(draft.to, now) });
    },

    savePaste: (title: string, paste: string) => writer.freezePaste(title, paste),

    list: () => listIncidents(db),
    get: async (id: string) => found(await findIncident(db, id), "incident"),
    remove: async (id: string) => void (await deleteIncident(db, await existing(id))),
    clientList,

    share: async (id: string, days: number) => shareIncident(db, await existing(id), days),
    shares: async (id: string) => listShares(db, await existing(id), Date.now()),
    revoke: async (id: string, shareId: string) =>
      void found((await deleteShare(db, id, shareId)) || null, "share link"),

    shared: async (token: string) => found(await openShare(db, token), "share link"),
    sharedClientList: async (token: string, at?: number) =>
      clientList(found(await shareOf(db, token), "share link").incidentId, at),
  };
}
