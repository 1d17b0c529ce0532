import { expect, test } from "vitest";
import { requestShare } from "#lib/connections/request-share.ts";
import { byMetric } from "#lib/model/sample.ts";
import { formatChange, judgeChange, sideOf } from "#lib/pool/before-after.ts";

const seriesOf = (values, stepMs) => ({ from: 0, to: values.length * stepMs, stepMs, max: byMetric(() => values) });

test("a side leaves out gaps, and the point that straddles the change", () => {
  const series = seriesOf([9, 100, null, 300, 5000, 2, 4], 10_000);
  const [before, after] = [
    sideOf(series, { from: 0, to: 45_000 }, 0.5),
    sideOf(series, { from: 45_000, to: 70_000 }, 1),
  ];
  expect(before).toMatchObject({ seconds: 20, cpuShare: { mean: 200, peak: 300 }, commandsPerSecond: { mean: 100 } });
  expect(after).toMatchObject({ seconds: 20, cpuShare: { mean: 3, peak: 4 } });
  expect(sideOf(series, { from: 19_000, to: 29_000 }, 1)).toMatchObject({ seconds: 0, cpuShare: null });
});

const side = (churn, commands, refused = 0, seconds = 60) => ({
  seconds,
  newConnectionsPerSecond: { mean: churn },
  commandsPerSecond: { mean: commands },
  rejectedConnectionsPerSecond: { mean: refused },
  connectedClients: { mean: 10 },
});

test.each([
  [side(1600, 2000), side(0.2, 2000), "fine", /fell by 99.9%/],
  [side(1600, 2000), side(0, 0), "unknown", /traffic fell too/],
  [side(1600, 2000), side(400, 500), "unknown", /traffic fell too/],
  [side(1600, 2000), side(0, 2000, 30), "warning", /now refuses 30/],
  [side(1600, 2000), side(1500, 2000), "warning", /about the same/],
  [side(1600, 2000), side(800, 2000), "warning", /fell by 50%.*has not stopped/],
  [side(10, 2000), side(900, 2000), "warning", /rose/],
  [side(0, 2000, 5), side(0, 2000), "fine", /stopped refusing/],
  [side(0.1, 2000), side(0.5, 2000), "info", /little churn/],
  [side(1600, 2000), side(0, 2000, 0, 2), "unknown", /Too little/],
])("verdict %#", (before, after, tone, summary) => {
  expect(judgeChange(before, after)).toEqual({ tone, summary: expect.stringMatching(summary) });
});

test("a fall is never rounded up to 100%", () => {
  expect([formatChange(1e6, 1), formatChange(5, 0), formatChange(4, 5), formatChange(0, 5)]).toEqual([
    "−99.9%",
    "−100%",
    "+25%",
    "",
  ]);
});

test("handshakes and pings are not traffic", () => {
  const commands = Object.entries({ get: 100, "client|setinfo": 200, hello: 60, ping: 40 });
  expect(requestShare([{ commands: commands.map(([name, calls]) => ({ name, calls })) }])).toBe(0.25);
  expect(requestShare([])).toBe(1);
});
