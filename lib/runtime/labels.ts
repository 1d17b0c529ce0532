import type { Label } from "#lib/model/label.ts";
import type { Database } from "#lib/store/database.ts";
import { deleteLabel, listLabels, replaceLabels, saveLabel } from "#lib/store/labels.ts";
import type { Threads } from "./threads.ts";

export async function createLabels(db: Database, { collector }: Threads) {
  async function publish(): Promise<Label[]> {
    const labels = await listLabels(db);
    await collector.relabel(labels);
    return labels;
  }
  await publish();

  return {
    list: () => listLabels(db),
    save: (label: Label) => saveLabel(db, label).then(publish),
    replace: (labels: Label[]) => replaceLabels(db, labels).then(publish),
    remove: (range: string) => deleteLabel(db, range).then(publish),
  };
}
