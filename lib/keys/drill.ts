import type { Pattern } from "#lib/model/keys.ts";
import { sumOf } from "#lib/model/math.ts";
import { largestFirst } from "./report.ts";

/** A pattern, or with `patterns` above one, all those that start with it. */
export type PatternGroup = Pattern & { patterns: number };

const stepsOf = (text: string) => text.match(/[^:/|._#-]*[:/|._#-]|.+/gs) ?? [];

/** The patterns that start with `prefix`, grouped by what comes next. */
export function drillInto(patterns: Pattern[], prefix: string): PatternGroup[] {
  const rows = patterns
    .filter(({ pattern }) => pattern.startsWith(prefix))
    .map((row) => ({ ...row, steps: stepsOf(row.pattern.slice(prefix.length)) }));

  return Array.from(Map.groupBy(rows, ({ steps }) => steps[0]).values(), (group) => {
    // A group is named by all that its patterns share, so that no click leads to a single choice.
    const steps = group[0]?.steps ?? [];
    const split = steps.findIndex((step, index) => group.some((row) => row.steps[index] !== step));
    const keys = sumOf(group, (row) => row.keys);
    return {
      pattern: prefix + steps.slice(0, split < 0 ? undefined : split).join(""),
      patterns: group.length,
      keys,
      bytes: sumOf(group, (row) => row.bytes),
      noTtlShare: sumOf(group, (row) => row.noTtlShare * row.keys) / keys,
      isEstimate: group.some((row) => row.isEstimate),
    };
  }).sort(largestFirst);
}

/** The prefix from which one opens this one. */
export function parentOf(patterns: Pattern[], prefix: string, above = ""): string {
  const between = ({ pattern }: PatternGroup) =>
    pattern.length > above.length && pattern !== prefix && prefix.startsWith(pattern);
  const step = drillInto(patterns, above).find((group) => group.patterns > 1 && between(group));
  return step ? parentOf(patterns, prefix, step.pattern) : above;
}
