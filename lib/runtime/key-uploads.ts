import { limitsIn } from "#lib/keys/big.ts";
import { found, UserError } from "#lib/model/errors.ts";
import { formatNumber } from "#lib/model/format.ts";
import { escapeControls } from "#lib/model/printable.ts";
import { MINUTE } from "#lib/model/time.ts";
import type { Database } from "#lib/store/database.ts";
import { newId } from "#lib/store/ids.ts";
import { saveKeyReport } from "#lib/store/key-reports.ts";
import { readKeySettings } from "#lib/store/key-settings.ts";
import { Handover } from "./handover.ts";
import { type RunningJob, startKeyJob } from "./key-job.ts";

const MAX_UPLOADS = 4;
const ABANDONED_AFTER_MS = 2 * MINUTE;

type Upload = { job: RunningJob; nodeId: number | null; handover: Handover; isBusy: boolean; timer: NodeJS.Timeout };

/** Dumps that arrive in parts. Each part is parsed as it comes, and no byte of it is written anywhere. */
export function createKeyUploads(db: Database) {
  const uploads = new Map<string, Upload>();
  const get = (id: string) => found(uploads.get(id), "upload");

  function cancel(id: string): void {
    uploads.get(id)?.job.stop();
    uploads.get(id)?.timer.close();
    uploads.delete(id);
  }

  function claim(id: string): Upload & Disposable {
    const upload = get(id);
    if (upload.isBusy) throw new UserError("conflict", "Another part of this upload is still being read.");
    upload.isBusy = true;
    return Object.assign(upload, { [Symbol.dispose]: () => void Object.assign(upload, { isBusy: false }) });
  }

  return {
    async start(name: string, nodeId: number | null): Promise<string> {
      const limits = limitsIn(await readKeySettings(db, nodeId));
      if (uploads.size >= MAX_UPLOADS)
        throw new UserError("rate_limited", `${MAX_UPLOADS} uploads are under way, which is the most.`);
      const [id, job] = [newId(), startKeyJob()];
      const timer = setTimeout(() => cancel(id), ABANDONED_AFTER_MS);
      const handover = new Handover(async (block) => {
        timer.refresh();
        await job.calls.writeDump(block).catch((error) => {
          cancel(id);
          throw error;
        });
      });
      uploads.set(id, { job, nodeId, handover, isBusy: false, timer });
      await job.calls.startDump(escapeControls(name), limits);
      return id;
    },

    received: (id: string) => get(id).handover.delivered,

    /** If the part breaks off, `received` tells where to carry on. */
    async write(id: string, offset: number, part: AsyncIterable<Uint8Array> | null): Promise<void> {
      using upload = claim(id);
      const { delivered } = upload.handover;
      if (offset !== delivered)
        throw new UserError("conflict", `The next part must start at byte ${formatNumber(delivered)}.`);
      await upload.handover.pass(part ?? []);
    },

    /** Returns the report's id. */
    async finish(id: string): Promise<string> {
      using upload = claim(id);
      try {
        return await saveKeyReport(db, upload.nodeId, await upload.job.calls.endDump());
      } finally {
        cancel(id);
      }
    },

    cancel,
    stop: () => [...uploads.keys()].forEach(cancel),
  };
}
