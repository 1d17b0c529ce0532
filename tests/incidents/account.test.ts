import * as fc from "fast-check";
import { expect, test } from "vitest";
import { roleFor } from "#lib/auth/oidc.ts";
import { incidentToMarkdown } from "#lib/findings/markdown.ts";
import { Episodes } from "#lib/incidents/episodes.ts";
import { addressMasker } from "#lib/incidents/mask-addresses.ts";
import { MINUTE } from "#lib/model/time.ts";

test("any address is masked, the same way wherever it stands", async () => {
  const mask = addressMasker("key", []);
  const address = fc.oneof(
    fc.ipV4(),
    fc.ipV6().filter((ip) => ip !== "::"),
  );
  await fc.assert(
    fc.property(
      address,
      fc.constantFrom("from #.", "(#)", "[#]:6379", "#, and", "#: refused", "addr:#"),
      (ip, sentence) => {
        expect(mask(ip)).toMatch(/^host-[0-9a-f]{6}$/);
        expect(mask(sentence.replace("#", ip))).toBe(sentence.replace("#", mask(ip)));
      },
    ),
    { numRuns: 1000 },
  );
});

test("host names and dashed addresses are masked, and times and versions are not", () => {
  const mask = addressMasker("key", ["cache.internal"]);
  expect(mask("cache.internal:6379 at 10:30:00, Redis 7.0.15, ip-10-0-0-5")).toMatch(
    /^host-\w{6}:6379 at 10:30:00, Redis 7.0.15, ip-host-\w{6}$/,
  );
  expect(mask("worker_10_0_0_5 worker-2-192-168-1-20 from ::1: [::ffff:10.20.30.40]:5")).toMatch(
    /^worker_host-\w{6} worker-host-\w{6} from host-\w{6}: \[host-\w{6}\]:5$/,
  );
  expect(addressMasker("another key", [])("10.0.0.5")).not.toBe(mask("10.0.0.5"));
});

test("Markdown keeps names and notes as text", () => {
  const finding = {
    rule: "connection-churn",
    kind: "small-max-idle",
    severity: "warning",
    summary: "From [x](//evil).",
    fix: "Raise it.",
    evidence: [],
    firstSeen: 1000,
    lastSeen: 6000,
  };
  const notes = [{ at: 0, author: "ops", text: "@everyone\n# <b>" }];
  const markdown = incidentToMarkdown({
    title: "t",
    serverName: "s",
    from: 0,
    to: 60_000,
    findings: [finding],
    history: null,
    notes,
    times: 3,
  });
  expect(markdown).toContain("From \\[x\\](//evil). It lasted 5 s. This has happened 3 times.");
  expect(markdown).toContain("\\@everyone \\# \\<b\\>");
  expect(markdown).toContain("```\npoolConfig.setMaxIdle(poolConfig.getMaxTotal());\n```");
});

test("a storm on two nodes is one incident, and a lasting fault does not swallow a later one", () => {
  const episodes = new Episodes([], [], 0);
  const alert = (rule, nodeId, at) => ({
    serverId: "s",
    nodeId,
    finding: { rule, severity: "warning" },
    startedAt: at,
    lastSeen: at,
  });
  const idle = alert("idle-connections", 1, 0);
  const first = episodes.join(idle, 0);
  idle.lastSeen = 10 * MINUTE;
  expect(episodes.advance([idle], 10 * MINUTE, 2 * MINUTE)).toMatchObject([{ id: first, isOver: false }]);

  const later = [1, 2].map((nodeId) => episodes.join(alert("connection-churn", nodeId, 11 * MINUTE), 11 * MINUTE));
  expect(later).toEqual([later[0], later[0]]);
  expect(later[0]).not.toBe(first);
});

test.for([
  [{ email: "Lead@Example.com", email_verified: true }, "admin"],
  [{ email: "dev@example.com", email_verified: true }, "viewer"],
  [{ email: "lead@example.com", email_verified: false }, null],
  [{ email: "dev@notexample.com", email_verified: true }, null],
  [{ groups: ["sre"] }, "admin"],
])("single sign-on makes %j %s", ([claims, role]) => {
  expect(roleFor(claims, { admins: ["lead@example.com", "group:sre"], viewers: ["@example.com"] })).toBe(role);
});

test("a later finding, or a restart, changes neither an incident's subject nor its start", () => {
  const alert = (rule, severity, at) => ({
    serverId: "s",
    serverName: "cache",
    finding: { rule, severity },
    startedAt: at,
    lastSeen: at,
  });
  const episodes = new Episodes([], [], 0);
  const id = episodes.join(alert("connection-churn", "warning", 10 * MINUTE), 10 * MINUTE);
  const [{ draft: first }] = episodes.advance([], 10 * MINUTE, 2 * MINUTE);
  const lasting = { ...alert("big-key", "critical", 10 * MINUTE + 1), incidentId: id };
  episodes.join(lasting, 10 * MINUTE + 1);
  const same = {
    title: "Connection churn on cache",
    from: 5 * MINUTE,
    automatic: { id, signature: first.automatic.signature },
  };
  expect(episodes.advance([lasting], 10 * MINUTE + 1, 2 * MINUTE)).toMatchObject([{ draft: same }]);

  const restarted = new Episodes(
    [{ ...first, ...first.automatic }],
    [{ ...lasting, startedAt: 11 * MINUTE }],
    11 * MINUTE,
  );
  expect(restarted.advance([], 11 * MINUTE, 2 * MINUTE)).toMatchObject([{ draft: same }]);
});
