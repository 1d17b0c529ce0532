// Writes tests/data/<version>: a little of everything that this version stores, and what it answers about it.
// Run it once for a release, after `npm run build`. It takes up to two minutes.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ceilTo, MINUTE } from "#lib/model/time.ts";
import manifest from "#package" with { type: "json" };
import { startNoPoolApp } from "#tests/support/apps.ts";
import { PASSWORD, ROOT, startProduct, temporaryDirectory } from "#tests/support/product.ts";
import { startHttpReceiver } from "#tests/support/receivers.ts";
import { startRedis } from "#tests/support/redis.ts";

const TEN_YEARS = 3650;
const redisPassword = "the-fixture's-redis-password";

async function until(check) {
  for (;;) {
    const result = await check();
    if (result) return result;
    await sleep(200);
  }
}

// It fails if the directory exists: what a released version wrote must never be rewritten.
const target = join(ROOT, "tests/data", manifest.version);
mkdirSync(target);

await using redis = await startRedis({ requirepass: redisPassword, "slowlog-log-slower-than": 5000 });
using receiver = await startHttpReceiver();
using data = temporaryDirectory();
const start = () => startProduct({ env: { POOLGLASS_DATA_DIR: data.path } });
await using first = await start();
const post = (path, body = {}) => first.api(path, { body });
const from = Date.now();

const kept = { sampleDays: TEN_YEARS, rollupDays: TEN_YEARS, thinAfterHours: 24 * TEN_YEARS };
await first.api("/api/settings", {
  method: "PATCH",
  body: { ...kept, resolveAfterSeconds: 2, incidentQuietSeconds: 2 },
});
const url = redis.url.replace("//", `//:${redisPassword}@`);
const { id: serverId } = await post("/api/servers", { url, name: "cache" });
const server = `/api/servers/${serverId}`;
await first.api(server, { method: "PATCH", body: { thresholds: { churnPerSecond: 20 } } });
await post("/api/labels", { range: "127.0.0.11", service: "checkout" });
await post("/api/channels", { name: "hook", destination: { kind: "webhook", url: receiver.url } });
const { secret: viewerToken } = await post("/api/team/tokens", { name: "prometheus", role: "viewer" });
const invitation = await post("/api/team/invitations", { name: "reader", role: "viewer" });
await post(`/api${new URL(invitation.url).pathname}`, { password: PASSWORD });

await redis.admin.eval("for i = 1, 50000 do redis.call('sadd', KEYS[1], i) end", 1, "followers:all");
await post(`${server}/keys/watches`, { key: "followers:all", threshold: 100_000 });
await first.api(`${server}/keys`, { method: "PATCH", body: { linkMbits: 10_000 } });
await until(async () => (await first.api(server)).nodes[0].latest);
await post(`${server}/keys/scan`);
const report = await until(async () => (await first.api(`${server}/keys`)).reports[0]);
await redis.admin.unlink("followers:all");

const { token } = await post(`${server}/pool-usage/token`);
await first.api("/api/pool-usage", {
  headers: { authorization: `Bearer ${token}` },
  body: { service: "checkout", host: "web-1", active: 3, idle: 5, waiting: 0, created: 8 },
});
await post(`${server}/changes`, { note: "Raised maxIdle" });
await startNoPoolApp({ port: redis.port, host: 11, qps: 200, seconds: 6 }).report;
await until(() => receiver.taken.some(({ body: { data } }) => data.rule === "connection-churn" && data.endedAt));

const to = Date.now();
const incident = `/api/incidents/${(await post("/api/incidents", { serverId, from, to, title: "Checkout churns" })).id}`;
await post(`${incident}/notes`, { text: "maxIdle was 8." });
const share = await post(`${incident}/shares`, { days: TEN_YEARS });

// The next start seals the range's minutes into blocks, and leaves readings of its own unsealed.
await sleep(ceilTo(to, MINUTE) + 15_000 - Date.now());
await first.stop();
await using second = await start();
await sleep(3000);

// Only fields that are stored. What is worked out on each reading may rightly change.
const range = `from=${from}&to=${to}`;
const QUESTIONS = [
  ["/api/settings"],
  ["/api/labels"],
  ["/api/team"],
  ["/api/audit"],
  ["/api/channels", "channels"],
  [server, "name", "options"],
  [`${server}/samples?${range}`],
  [`${server}/history?${range}`, "events", "slowCommands", "findings", "churn"],
  [`${server}/clients?at=${to}`],
  [`${server}/changes`],
  [`${server}/pool-usage?${range}`, "pools"],
  [`${server}/keys`, "settings", "reports"],
  [`/api/key-reports/${report.id}`, "keys", "bytes", "bigKeys", "patterns"],
  [incident],
  [`${incident}/clients?at=${to}`],
];
const answers = {};
for (const [path, ...fields] of QUESTIONS) {
  const answer = await second.api(path);
  answers[path] = fields.length > 0 ? Object.fromEntries(fields.map((field) => [field, answer[field]])) : answer;
}
await second.stop();

for (const name of ["poolglass.db", "secret.key"]) copyFileSync(join(data.path, name), join(target, name));
const sharePath = new URL(share.url).pathname;
const expected = { serverId, redisPassword, viewerToken, sharePath, answers };
writeFileSync(join(target, "expected.json"), `${JSON.stringify(expected)}\n`);
