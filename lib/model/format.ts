const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const twoDigits = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 2 });
const threeDigits = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
const list = new Intl.ListFormat("en-GB");

/** 1,234 · 12 · 1.2 · 0.012 */
export const formatNumber = (value: number) => (Math.abs(value) < 10 ? twoDigits : whole).format(value);

/** 1.23K, for axes. */
export const formatCompact = (value: number) => compact.format(value);

export const formatPercent = (share: number) => `${formatNumber(share * 100)}%`;

export const formatList = (items: string[]) => list.format(items);

/** "1 host", "3 hosts" */
export function formatCount(count: number, noun: string): string {
  const number = formatNumber(count);
  return `${number} ${noun}${number === "1" ? "" : "s"}`;
}

const BYTE_UNITS = ["B", "KB", "MB", "GB", "TB"];

/** In powers of 1024, as Redis prints them. */
export function formatBytes(bytes: number): string {
  const power = Math.min(BYTE_UNITS.length - 1, Math.max(0, Math.floor(Math.log2(Math.abs(bytes)) / 10)));
  return `${threeDigits.format(bytes / 1024 ** power)} ${BYTE_UNITS[power]}`;
}

/** In the largest unit that holds it twice: 90 s · 5 min · 3 h · 21 days */
export function formatDuration(seconds: number): string {
  if (seconds >= 2 * 86_400) return `${formatNumber(seconds / 86_400)} days`;
  if (seconds >= 2 * 3600) return `${formatNumber(seconds / 3600)} h`;
  if (seconds >= 2 * 60) return `${formatNumber(seconds / 60)} min`;
  return `${formatNumber(seconds)} s`;
}

export const formatMilliseconds = (ms: number) => (ms >= 1000 ? formatDuration(ms / 1000) : `${formatNumber(ms)} ms`);
