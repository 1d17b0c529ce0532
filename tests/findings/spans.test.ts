import { expect, test } from "vitest";
import { FindingSpans } from "#lib/runtime/finding-spans.ts";

test("a stored finding keeps the reading that knew its kind, though an earlier one was larger", () => {
  const saved = [];
  const spans = new FindingSpans(({ finding }) => saved.push(finding));
  const readings = [
    { kind: "unknown", magnitude: 900 },
    { kind: "small-max-idle", magnitude: 800 },
    { kind: "small-max-idle", magnitude: 700 },
    { kind: "unknown", magnitude: 950 },
  ];
  for (const [lastSeen, reading] of readings.entries())
    spans.see([{ rule: "connection-churn", severity: "critical", firstSeen: 0, lastSeen, ...reading }]);
  spans.flush();
  expect(saved.at(-1)).toMatchObject({ kind: "small-max-idle", magnitude: 800, lastSeen: 3 });
});
