import { UserError } from "#lib/model/errors.ts";
import { formatNumber } from "#lib/model/format.ts";
import { type Label, MAX_LABELS } from "#lib/model/label.ts";
import type { Database } from "./database.ts";

export const listLabels = (db: Database): Promise<Label[]> =>
  db.read.label.findMany({ orderBy: [{ service: "asc" }, { range: "asc" }] });

export const saveLabel = (db: Database, given: Label) =>
  db.write(async ({ label }) => {
    await label.upsert({ where: { range: given.range }, create: given, update: given });
    if ((await label.count()) > MAX_LABELS)
      throw new UserError(
        "too_large",
        `There can be ${formatNumber(MAX_LABELS)} labels. Label ranges instead of addresses.`,
      );
  });

/** Of two labels for one range, the later holds. */
export const replaceLabels = (db: Database, labels: Label[]) =>
  db.write(async ({ label }) => {
    await label.deleteMany();
    await label.createMany({ data: [...new Map(labels.map((given) => [given.range, given])).values()] });
  });

export const deleteLabel = (db: Database, range: string) =>
  db.write(({ label }) => label.deleteMany({ where: { range } }));
