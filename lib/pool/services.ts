/** Another application on the same Redis. */
export type Service = { name: string; processes: number; maxTotal: number };

const MAX_SERVICES = 50;
const MAX_ENTRY_LENGTH = 100;

/** Reads "billing 20x50, search 8x16" as processes × maxTotal. Null if any part is not of that form. */
export function parseServices(text: string): Service[] | null {
  const entries = text.split(/[,;]/).filter((entry) => entry.trim() !== "");
  if (entries.length > MAX_SERVICES || entries.some((entry) => entry.length > MAX_ENTRY_LENGTH)) return null;
  const services: Service[] = [];
  for (const entry of entries) {
    const match = /^(?:(\p{L}.*?)[\s:=]+)?([1-9]\d{0,6})\s*[x×*]\s*([1-9]\d{0,6})$/iu.exec(entry.trim());
    if (!match) return null;
    services.push({ name: match[1] ?? "Another service", processes: Number(match[2]), maxTotal: Number(match[3]) });
  }
  return services;
}
