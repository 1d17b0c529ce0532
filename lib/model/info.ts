/** INFO's fields, as printed. */
export type Info = Record<string, string>;

export function numberIn(info: Info, field: string): number | null {
  const value = info[field] ? Number(info[field]) : Number.NaN;
  return Number.isFinite(value) ? value : null;
}

/** The databases that hold keys. */
export const databasesIn = (info: Info) =>
  Object.entries(info).flatMap(([field, value]) => {
    const [, db, keys] = /^db(\d+) keys=(\d+)/.exec(`${field} ${value}`) ?? [];
    return db ? { db: Number(db), keys: Number(keys) } : [];
  });
