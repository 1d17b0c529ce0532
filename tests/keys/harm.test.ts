import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { keyFindings } from "#lib/keys/harm.ts";
import { startRedis } from "#tests/support/redis.ts";
import { reportOf, seen } from "./support.ts";

const HASH = { type: "hash", encoding: "hashtable", length: 1e6, bytes: 62_500_000 };

function judge(key, { lazyfree = false, slowCommands = [], linkMbits = 1000 } = {}) {
  const report = reportOf([key, seen("rest", { type: "list", bytes: 1e6, length: 1 })], {
    lazyfree: { del: lazyfree, expire: lazyfree },
  });
  const [finding] = keyFindings(report, { linkMbits, slowCommands });
  return { ...finding, facts: Object.fromEntries(finding.evidence.map(({ label, value }) => [label, value])) };
}

test("the reads that fill a link follow its speed", () => {
  const string = seen("page", { length: 1e6, bytes: 1e6 });
  expect(judge(string).summary).toMatch(/: 125 full reads a second would fill a 1 Gbit\/s link/);
  expect(judge(string, { linkMbits: 200 }).facts).toMatchObject({
    Network: "25 full reads a second would fill a 200 Mbit/s link",
    "Share of the node's data": "50%",
  });
});

test("a coming expiry is critical unless the server frees lazily", () => {
  const key = seen("today", { ...HASH, expiresAtMs: 3 * 3_600_000 });
  expect(judge(key)).toMatchObject({
    severity: "critical",
    facts: {
      DEL: expect.stringMatching(/300 ms \(lazyfree-lazy-user-del is off/),
      Expiry: expect.stringMatching(/^3 h .*no slow log entry/),
    },
    fix: expect.stringContaining("lazyfree-lazy-expire"),
  });
  expect(judge(key, { lazyfree: true })).toMatchObject({
    severity: "warning",
    facts: { DEL: expect.stringMatching(/background/) },
  });
  expect(judge(key, { lazyfree: null }).facts.DEL).toMatch(/unless/);
});

test("slow log entries count for the key that they name, even where the log cut it", () => {
  const name = "n".repeat(200);
  const slowCommands = [
    { command: "hgetall", key: `${"n".repeat(128)}... (72 more bytes)`, microseconds: 250_000 },
    { command: "del", key: "nn", microseconds: 900_000 },
  ];
  expect(judge(seen(name, HASH), { slowCommands })).toMatchObject({
    severity: "critical",
    facts: { "Slow log": "1 call of HGETALL, up to 250 ms" },
  });
});

test("copied commands act on that key alone in redis-cli, and do nothing in a shell", async () => {
  await using redis = await startRedis();
  const name = Buffer.from("a b\"'\r\nFLUSHALL $(echo X) `echo X` !! $& \\x41 \xff", "latin1");
  await redis.admin.pipeline().select(3).rpush(name, "x").set("a", 1).exec();
  const commands = judge(seen(name, { ...HASH, type: "list", db: 3 })).commands.map(({ command }) => command);
  const paste = (lines) => String(execFileSync("redis-cli", ["-p", String(redis.port)], { input: lines.join("\n") }));
  expect(paste([commands[0], commands[1], commands.at(-1)])).toBe("OK\nx\n1\n");
  expect(await redis.admin.keys("*")).toEqual(["a"]);
  const [, quoted] = /^UNLINK (.*)$/.exec(commands.at(-1));
  expect(`"${execFileSync("sh", ["-c", `printf %s ${quoted}`])}"`).toBe(quoted);
});
