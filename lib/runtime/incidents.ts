import type { Secrets } from "#lib/auth/secret.ts";
import { leadOf } from "#lib/findings/account.ts";
import type { IncidentDraft } from "#lib/incidents/freeze.ts";
import { type AddressMask, maskClientList, maskIncident } from "#lib/incidents/mask.ts";
import { found, UserError } from "#lib/model/errors.ts";
import { worstFirst } from "#lib/model/finding.ts";
import type { Share, ShareTerms } from "#lib/model/incident.ts";
import type { TimeRange } from "#lib/model/time.ts";
import type { Database } from "#lib/store/database.ts";
import { readFindings } from "#lib/store/findings.ts";
import { readEvents } from "#lib/store/history.ts";
import {
  addNote,
  deleteIncident,
  findIncident,
  findIncidentClientList,
  hostNamesOf,
  incidentExists,
  listIncidents,
} from "#lib/store/incidents.ts";
import { unpack, unpackToJson } from "#lib/store/pack.ts";
import { readSettings } from "#lib/store/settings.ts";
import { createShare, deleteShare, findShare, listShares } from "#lib/store/shares.ts";
import type { Threads } from "./threads.ts";

/** An incident, and how a reader may see it. A share is one. */
type View = Pick<Share, "incidentId" | "masksAddresses">;

export function createIncidents(db: Database, secrets: Secrets, { collector, writer }: Threads) {
  const existing = async (id: string) => found((await incidentExists(db, id)) ? id : null, "incident");
  const get = async (id: string) => found(await findIncident(db, id), "incident");

  const addressMaskOf = async ({ incidentId, masksAddresses }: View): Promise<AddressMask | null> =>
    masksAddresses
      ? { key: secrets.keyFor(`addresses of ${incidentId}`), hostNames: await hostNamesOf(db, incidentId) }
      : null;

  return {
    /** An incident is one node's: the one with the worst finding in the range, or else one that went down. */
    async mostTroubled(nodeIds: number[], range: TimeRange): Promise<number | undefined> {
      if (nodeIds.length === 1) return nodeIds[0];
      const leads = await Array.fromAsync(nodeIds, async (nodeId) => {
        await collector.flush(nodeId);
        const lead = leadOf(await readFindings(db, nodeId, range), range);
        return lead ? [{ ...lead, nodeId }] : [];
      });
      const lead = leadOf(leads.flat().sort(worstFirst), range);
      if (lead && lead.severity !== "info") return lead.nodeId;
      for (const nodeId of nodeIds)
        if ((await readEvents(db, nodeId, range)).some(({ kind }) => kind === "outage")) return nodeId;
      return lead?.nodeId;
    },

    async save(draft: IncidentDraft): Promise<string> {
      const now = Date.now();
      if (draft.from >= now) throw new UserError("invalid_input", "from: the range has not begun yet.");
      await collector.flush(draft.nodeId);
      return writer.freezeIncident({ ...draft, to: Math.min(draft.to, now) });
    },

    savePaste: (title: string, paste: string) => writer.freezePaste(title, paste),

    list: () => listIncidents(db),
    get,
    remove: async (id: string) => void (await deleteIncident(db, await existing(id))),
    note: async (id: string, author: string, text: string) =>
      addNote(db, await existing(id), { at: Date.now(), author, text }),

    /** As the reader of a link sees it. */
    masked: async (view: View) => maskIncident(await get(view.incidentId), await addressMaskOf(view)),

    /** ClientColumns as JSON text. */
    async clientList(view: View, at?: number): Promise<string> {
      const { columns } = found(await findIncidentClientList(db, view.incidentId, at), "client list");
      const mask = await addressMaskOf(view);
      return mask ? JSON.stringify(maskClientList(unpack(columns), mask)) : unpackToJson(columns);
    },

    share: async (id: string, terms: ShareTerms) => createShare(db, await existing(id), terms),
    shares: async (id?: string) => listShares(db, id && (await existing(id))),
    revoke: async (id: string, shareId: string) =>
      void found((await deleteShare(db, id, shareId)) || null, "share link"),

    async openShare(token: string, isSignedIn: boolean): Promise<Share> {
      const share = found(await findShare(db, token), "share link");
      if (!isSignedIn && (await readSettings(db)).sharesNeedSignIn)
        throw new UserError("unauthorized", "Links open only after signing in.");
      return share;
    },
  };
}
