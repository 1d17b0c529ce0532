import { canonicalRange, type Label } from "#lib/model/label.ts";

export type LabelOf = (host: string) => Label | undefined;

const MAX_REMEMBERED = 50_000;

/** Finds a host's label: that of the narrowest range that holds it. */
export function labelFinder(labels: Label[]): LabelOf {
  if (labels.length === 0) return () => undefined;
  const byRange = new Map(labels.map((label) => [label.range, label]));
  const widths = [...new Set(labels.flatMap(({ range }) => range.split("/")[1] ?? []))].sort(
    (a, b) => Number(b) - Number(a),
  );
  const found = new Map<string, Label | undefined>();

  function find(host: string): Label | undefined {
    const address = canonicalRange(host);
    if (!address) return undefined;
    const ranges = [address, ...widths.map((bits) => canonicalRange(`${address}/${bits}`) ?? "")];
    return byRange.get(ranges.find((range) => byRange.has(range)) ?? "");
  }

  return (host) => {
    if (found.size > MAX_REMEMBERED) found.clear();
    return found.getOrInsertComputed(host, find);
  };
}
