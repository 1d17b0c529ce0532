import * as fc from "fast-check";
import { expect, test } from "vitest";
import { CLIENT_IDS } from "#lib/pool/clients.ts";
import { readInputs } from "#lib/pool/inputs.ts";
import { appHosts, sustainedPeak } from "#lib/pool/observed.ts";
import { startingPoint, valuesOf } from "#lib/pool/starting-point.ts";
import { runWith } from "./support.ts";

const hostsOf = (count, client, open = 8) =>
  Array.from({ length: count }, (_, i) => ({ host: `${client}-${i}`, open, client }));
const startFrom = (observed) =>
  startingPoint({ maxclients: 5000, timeoutSeconds: 300, load: null, hosts: [], churnFindings: [], ...observed });

test("hosts are those that serve requests, each with the library that it names most", () => {
  const clients = [
    ["a", "jedis(spring)"],
    ["a", ""],
    ["a", ""],
    ["b", "go-redis(,go1.25)"],
    ["replica", "", "by-design"],
    ["?", ""],
  ].map(([host, library, kind = "active"]) => ({ host, library, class: kind }));
  expect(appHosts(clients, "unseen")).toEqual([
    { host: "a", open: 3, client: "jedis" },
    { host: "b", open: 1, client: "go-redis" },
    { host: "unseen", open: 0, client: undefined },
  ]);
});

test("a peak has to last", () => {
  const rates = [null, ...Array(10).fill(5), 9000, ...Array(10).fill(5), ...Array(10).fill(70)];
  expect(
    sustainedPeak(
      rates.map((rate, at) => ({ at, rate })),
      "rate",
    ).rate,
  ).toBe(70);
  expect(sustainedPeak([], "rate")).toBeUndefined();
});

test("what the server measured is marked so, and the hold time is a guess", () => {
  expect(startFrom({ hosts: hostsOf(4, "lettuce"), load: { requests: 8000, churn: 0 } })).toMatchObject({
    qps: { value: 8000, basis: "measured" },
    rateScope: { value: "fleet" },
    instances: { value: 4, basis: "measured" },
    maxclients: { value: 5000, basis: "measured" },
    serverTimeoutSeconds: { value: 300, basis: "measured" },
    client: { value: "lettuce", basis: "measured" },
    holdMs: { basis: "guess" },
    maxTotal: { basis: "guess" },
  });
});

test("hosts with another library are another service", () => {
  const hosts = [...hostsOf(3, "jedis", 50), ...hostsOf(1, "redis-py", 200)];
  expect(startFrom({ hosts, host: "redis-py-0", load: { requests: 8000, churn: 0 } })).toMatchObject({
    qps: { value: 2000, basis: "guess" },
    maxTotal: { value: 200 },
    otherServices: { value: "Other hosts 3x50" },
  });
});

test.each([0.2, 0.5, 0.84, 1])("the guessed pool churns about as much as the %d of requests seen", (share) => {
  const prefill = startFrom({ hosts: hostsOf(2, "jedis"), load: { requests: 4000, churn: 4000 * share } });
  const ratio = runWith(valuesOf(prefill)).outcome.createdPerSecond / (2000 * share);
  // The guess ignores bursts that overlap, which adds most where bursts are small.
  expect(ratio).toBeGreaterThan(0.9);
  expect(ratio).toBeLessThan(1.5);
});

test("traced churn belongs to its host alone", () => {
  const churnFindings = [{ host: "jedis-1", magnitude: 1680, suggestedMaxIdle: 4 }];
  const at = (host) =>
    valuesOf(startFrom({ hosts: hostsOf(4, "jedis"), host, churnFindings, load: { requests: 4000, churn: 1680 } }));
  expect(at("jedis-1")).toMatchObject({ qps: 8000, maxIdle: 4, burst: 25 });
  expect(at("jedis-0")).toMatchObject({ qps: 4000, maxIdle: 8, burst: 1 });
});

test("a guessed burst is no smaller than what the host was seen to open", () => {
  const churnFindings = [{ host: "jedis-0", magnitude: 600, suggestedMaxIdle: 8, peakConnections: 49 }];
  const load = { requests: 1000, churn: 600 };
  expect(startFrom({ hosts: hostsOf(1, "jedis"), host: "jedis-0", churnFindings, load }).burst.value).toBe(49);
});

test("an application's reports replace guesses", () => {
  const pool = {
    service: "s",
    host: "a",
    process: "1",
    borrowedPerSecond: 900,
    createdPerSecond: 450,
    meanHoldMs: 7.5,
    maxIdle: 4,
  };
  const service = [pool, { host: "a" }, { host: "b" }, { host: "b" }];
  const prefill = startFrom({ reported: { pool, service } });
  expect(valuesOf(prefill)).toMatchObject({
    qps: 900,
    rateScope: "process",
    holdMs: 7.5,
    maxIdle: 4,
    burst: 8,
    instances: 2,
    processesPerInstance: 2,
  });
  expect([prefill.holdMs.basis, prefill.maxTotal.basis]).toEqual(["reported", "guess"]);
});

test("whatever a server did, the lab opens without an error", async () => {
  const rate = fc.oneof(fc.double({ min: 0, max: 5, noNaN: true }), fc.nat(2_000_000));
  const host = fc.record({ host: fc.ipV4(), open: fc.nat(20_000), client: fc.constantFrom(undefined, ...CLIENT_IDS) });
  const observed = fc.record({ hosts: fc.array(host), load: fc.option(fc.record({ requests: rate, churn: rate })) });
  await fc.assert(
    fc.property(observed, (seen) => {
      expect(readInputs(valuesOf(startFrom(seen))).errors).toBeUndefined();
    }),
  );
});
