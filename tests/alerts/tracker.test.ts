import { expect, test } from "vitest";
import { AlertTracker } from "#lib/alerts/tracker.ts";
import { wordingOf } from "#lib/alerts/wording.ts";

const up = (...findings) => ({ state: { kind: "up" }, findings });
const DOWN = { state: { kind: "down", since: 0, message: "It refused." }, findings: [] };
const QUEUE = { rule: "watched-key", severity: "warning", key: "queue", firstSeen: 0 };

/** Each call is a minute later, and takes the states of a cluster's nodes. */
function cluster() {
  const tracker = new AlertTracker([], 0);
  let now = 0;
  return (...states) => {
    now += 60_000;
    const nodes = states.map((state, id) => ({ id, address: `node-${id}`, checks: [], muted: [], ...state }));
    const changes = tracker.see([{ id: "shop", name: "shop", kind: "cluster", nodes }], now, 30_000);
    return Object.entries(changes).flatMap(([change, alerts]) =>
      alerts.map(({ finding, node }) => `${change} ${finding.rule} ${node}`),
    );
  };
}

test("a node that stays down does not hide another's outage", () => {
  const see = cluster();
  expect(see(up(), DOWN)).toEqual(["opened unreachable node-1"]);
  expect(see(DOWN, DOWN)).toEqual(["opened unreachable node-0"]);
  expect(see(up(), DOWN)).toEqual(["resolved unreachable node-0"]);
});

test("a culprit's alert follows it off a dead node, and is resolved when it passes there", () => {
  const see = cluster();
  expect(see(up(QUEUE), up())).toEqual(["opened watched-key node-0"]);
  expect(see(DOWN, up(QUEUE))).toEqual(["opened unreachable node-0"]);
  expect(see(DOWN, up())).toEqual(["resolved watched-key node-0"]);
});

test("a message names its node", () => {
  const message = { status: "firing", severity: "critical", rule: "memory-pressure", summary: "", fix: "" };
  expect(wordingOf({ ...message, server: { name: "shop" }, node: "10.0.0.2:6379" }).heading).toBe(
    "[CRITICAL] memory-pressure on shop (10.0.0.2:6379)",
  );
});

test("a problem whose culprit shows only in the next client list is announced once, by name", () => {
  const tracker = new AlertTracker([], 0);
  const opened = [1000, 5000, 6000, 7000].flatMap((now) => {
    const finding = {
      rule: "near-maxclients",
      severity: "warning",
      ...(now <= 5000 ? { firstSeen: 0 } : { firstSeen: 5000, host: "a" }),
    };
    const nodes = [{ id: 1, checks: [], muted: [], ...up(finding) }];
    return tracker.see([{ id: "shop", kind: "single", nodes }], now, 30_000).opened;
  });
  expect(opened).toMatchObject([{ finding: { host: "a" } }]);
});
