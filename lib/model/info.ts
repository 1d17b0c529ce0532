/** INFO's fields, as printed. */
export type Info = Record<string, string>;

export function numberIn(info: Info, field: string): number | null {
  const value = info[field] ? Number(info[field]) : Number.NaN;
  return Number.isFinite(value) ? value : null;
}
