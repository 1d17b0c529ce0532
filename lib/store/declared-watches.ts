import type { KeyWatch } from "#lib/model/key-watch.ts";
import type { Database } from "./database.ts";

const name = "declaredWatches";

/** A watch that came from the YAML file, and so goes when it leaves the file. */
export type DeclaredWatch = Omit<KeyWatch, "id"> & { nodeId: number };

export const readDeclaredWatches = async (db: Database): Promise<DeclaredWatch[]> =>
  JSON.parse((await db.read.setting.findUnique({ where: { name } }))?.value ?? "[]");

export function saveDeclaredWatches(db: Database, watches: DeclaredWatch[]) {
  const value = JSON.stringify(watches);
  return db.write(({ setting }) => setting.upsert({ where: { name }, create: { name, value }, update: { value } }));
}
