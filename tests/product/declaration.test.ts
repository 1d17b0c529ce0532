// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the file's own syntax for variables
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { declarationSchema } from "#lib/runtime/declaration-schema.ts";
import { readYamlFile } from "#lib/runtime/yaml-file.ts";
import { poolglass, ROOT, startProduct, temporaryDirectory } from "#tests/support/product.ts";
import { startHttpReceiver } from "#tests/support/receivers.ts";
import { startRedis } from "#tests/support/redis.ts";

const PASSWORD = "p%41@ss#word:'x";
const SIGNING_SECRET = `whsec_${Buffer.alloc(32, 7).toString("base64")}`;

const EDITED = `
servers:
  - name: renamed
    url: \${SESSIONS_URL}
    password: \${SESSIONS_PASSWORD}
    declared: { timeoutSeconds: 300 }
    watches: [{ key: "jobs:pending", threshold: 5 }]
channels:
  - name: hook
    kind: webhook
    url: \${SLACK_WEBHOOK_URL}
    signingSecret: ${SIGNING_SECRET}
`;

test("the shipped file is applied, an edit replaces it, and what was added by hand stays", async () => {
  await using redis = await startRedis({ requirepass: PASSWORD });
  using receiver = await startHttpReceiver();
  using data = temporaryDirectory();
  const secrets = { SESSIONS_URL: redis.url, SESSIONS_PASSWORD: PASSWORD, SLACK_WEBHOOK_URL: receiver.url };
  const startWith = (file) =>
    startProduct({ env: { ...secrets, POOLGLASS_DATA_DIR: data.path, POOLGLASS_CONFIG: file } });

  await using first = await startWith(join(ROOT, "deploy/poolglass.yml"));
  const [{ id, ...server }] = (await first.api("/api/servers")).servers;
  const watchesPath = `/api/servers/${id}/keys/watches`;
  expect(server).toMatchObject({ name: "sessions", options: { allowKill: false, thresholds: { churnPerSecond: 25 } } });
  await expect.poll(async () => (await first.api(`/api/servers/${id}`)).nodes[0].state.kind).toBe("up");
  const { watches } = await first.api(watchesPath);
  expect(watches).toMatchObject([
    { key: "jobs:pending", isPattern: false, threshold: 10_000 },
    { key: "followers:*", isPattern: true, measure: "bytes" },
  ]);
  const { channels } = await first.api("/api/channels");
  expect(channels).toMatchObject([{ name: "on-call", kind: "slack", leastSeverity: "critical", serverIds: [id] }]);
  await first.api(watchesPath, { body: { key: "by-hand", threshold: 1 } });
  await first.api("/api/channels", { body: { name: "by hand", destination: { kind: "slack", url: receiver.url } } });
  await first.stop();

  const edited = join(data.path, "edited.yml");
  writeFileSync(edited, EDITED);
  await (await startWith(edited)).stop();
  await using second = await startWith(edited);
  expect((await second.api("/api/servers")).servers).toMatchObject([
    { id, name: "renamed", options: { thresholds: { churnPerSecond: 10 }, declared: { timeoutSeconds: 300 } } },
  ]);
  expect((await second.api(watchesPath)).watches).toMatchObject([
    { id: watches[0].id, threshold: 5 },
    { key: "by-hand" },
  ]);
  const [byHand, hook, ...others] = (await second.api("/api/channels")).channels;
  expect([byHand.name, hook.name, others]).toEqual(["by hand", "hook", []]);
  await second.api(`/api/channels/${hook.id}/test`, { method: "POST" });
  const { raw, headers } = receiver.taken.at(-1);
  expect(new Webhook(SIGNING_SECRET).verify(raw, headers)).toMatchObject({ type: "alert.test" });

  const { stdout, stderr } = await second.stop();
  const everything = stdout + stderr + readFileSync(join(data.path, "poolglass.db"), "latin1");
  expect([PASSWORD, SIGNING_SECRET, receiver.url].filter((secret) => everything.includes(secret))).toEqual([]);
});

const SERVER = "servers:\n  - name: a\n    url: localhost\n";
const CHANNEL = "channels:\n  - name: c\n    url: http://localhost/hunter2\n";

test.for([
  [`${SERVER}\tpassword: hunter2`, /line 4: Tabs/],
  [`${SERVER}    password: *hunter2`, /line 4: .* needs quotes/],
  [`${SERVER}    password: !hunter2`, /line 4: Unresolved tag/],
  [`${SERVER}    password: |hunter2`, /line 4: /],
  [`${SERVER}    password: \${UNSET}`, /line 4: The environment variable UNSET is not set/],
  [`${SERVER}    pasword: hunter2`, /line 4: .*Unrecognized key: "pasword"/],
  [`${SERVER}    thresholds:\n      memoryPercent: 200`, /line 5: memoryPercent: Too big/],
  [`${SERVER}    watches:\n      - threshold: 1`, /line 5: watches: give either key or pattern/],
  [`${SERVER}  - name: b`, /line 4: url: /],
  [`${SERVER}  - name: b\n    url: redis://:hunter2@localhost:99999`, /line 5: url: The port/],
  [`${SERVER}  - name: b\n    url: localhost:6379`, /line 5: url: is given twice/],
  [`${CHANNEL}    kind: pager`, /line 4: kind: /],
  [`${CHANNEL}    kind: webhook\n    signingSecret: hunter2`, /line 5: signingSecret: must be whsec_/],
  [`${SERVER}${CHANNEL}    kind: slack\n    servers:\n      - a\n      - b`, /line 10: servers: no server/],
  ["- a list", /line 1: .*expected object/],
])("a mistake names its line and no secret: %j", ([text, expected]) => {
  using folder = temporaryDirectory();
  const file = join(folder.path, "poolglass.yml");
  writeFileSync(file, text);
  const read = () => readYamlFile(file, declarationSchema, {});
  expect(read).toThrow(expected);
  expect(read).not.toThrow(/hunter2/);
});

test("a doubled dollar is text, and a variable's value is not expanded again", () => {
  using folder = temporaryDirectory();
  const file = join(folder.path, "poolglass.yml");
  writeFileSync(file, `${SERVER}    password: $\${A}-\${A}`);
  expect(readYamlFile(file, declarationSchema, { A: "${B}" }).servers[0].password).toBe("${A}-${B}");
});

test("a bad file stops the start before any data is touched", async () => {
  using data = temporaryDirectory();
  const env = { POOLGLASS_DATA_DIR: data.path };
  expect(await poolglass(["serve", "--config", "deploy/poolglass.yml"], { env })).toMatchObject({
    status: 2,
    stderr: "deploy/poolglass.yml, line 4: The environment variable SESSIONS_URL is not set.\n",
  });
  expect(readdirSync(data.path)).toEqual([]);
});
