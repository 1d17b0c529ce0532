import * as fc from "fast-check";
import { expect, test } from "vitest";
import { maskIncident } from "#lib/incidents/mask.ts";
import { maskKey } from "#lib/incidents/mask-key.ts";

test.for([
  ["session:9f3a77c01be2", "session:*"],
  ["user:1042:profile", "user:*:profile"],
  ["user:alice:followers", "user:*:followers"],
  ["cache:jo@example.com", "cache:*"],
  ["spring:session:sessions:0b6f6a1e-8e0c-4f5d-9a57-1c2d3e4f5a6b", "spring:session:*:*"],
  ["PHPREDIS_SESSION:kqmzvtrplwoeiruty", "PHPREDIS_SESSION:*"],
  ["sess_9f3a77c01be2", "sess_*"],
  ["user_johndoe:cart", "user_*:cart"],
  ["user:john doe:cart", "user:*:cart"],
  ["cart:alice", "cart:*"],
  ["{jobs}:v2:items", "{jobs}:v2:items"],
  ["leaderboard:weekly", "leaderboard:weekly"],
])("%s is shared as %s", ([key, masked]) => {
  expect(maskKey(key)).toBe(masked);
});

test("no eight characters of a random token survive", async () => {
  const bytes = fc.noBias(fc.uint8Array({ minLength: 16, maxLength: 32 }));
  const encoding = fc.constantFrom("hex", "base64", "base64url");
  await fc.assert(
    fc.property(bytes, encoding, fc.constantFrom("session:", "cart:", "cache_", ""), (random, name, prefix) => {
      const token = Buffer.from(random).toString(name);
      const masked = maskKey(prefix + token);
      for (let start = 0; start + 8 <= token.length; start++)
        expect(masked).not.toContain(token.slice(start, start + 8));
    }),
    { numRuns: 2000 },
  );
});

test("masking addresses hides the names of a server's other nodes", () => {
  const messages = [
    "Failover: the primary moved from redis-0.corp:6379 to redis1:6379.",
    "Failover: the primary moved from 3f2a9c1b7d4e:6379 to 10-0-3-7.redis.corp:6379.",
    "redis-2.corp now points to 10.0.0.9.",
  ];
  const incident = {
    title: "Trouble on redis-0.corp",
    notes: [{ text: "4.corp was rebooted" }],
    findings: [{ rule: "cluster-memory-skew", summary: "redis-3.corp:6379 uses 9 GB" }],
    history: { slowCommands: [], events: messages.map((message) => ({ message })) },
  };
  const masked = JSON.stringify(
    maskIncident(incident, { key: "secret", hostNames: ["sentinel.corp", "redis-3.corp", "4.corp"] }),
  );
  expect(masked).not.toMatch(/redis|corp|3f2a9c1b/);
  expect(masked).toMatch(/moved from host-\w{6}:6379 to host-\w{6}:6379/);
});

test("no group of an IPv6 address survives, whatever the nodes are called", () => {
  const groups = fc.array(fc.constantFrom("cafe", "4a3", "6901", "2600"), { minLength: 8, maxLength: 8 });
  const address = groups.map((parts) => parts.join(":"));
  return fc.assert(
    fc.property(address, address, (node, host) => {
      const incident = {
        title: "",
        notes: [],
        findings: [{ host, summary: `from ${host}, where` }],
        history: { slowCommands: [], events: [{ message: `[${node}]:6379: It restarted.` }] },
      };
      const masked = JSON.stringify(maskIncident(incident, { key: "secret", hostNames: ["cafe"] }));
      expect(masked.replace(/host-\w{6}/g, "")).not.toMatch(/cafe|4a3|6901|2600/);
    }),
  );
});
