import { expect, test } from "vitest";
import { startNoPoolApp } from "#tests/support/apps.ts";
import { launch, startProduct, TOKEN } from "#tests/support/product.ts";
import { startHttpReceiver } from "#tests/support/receivers.ts";
import { startRedis } from "#tests/support/redis.ts";

const entriesOf = (text) =>
  text
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));

test("standard error is JSON lines that tell of starts, changes, alerts and failed deliveries", async () => {
  await using redis = await startRedis();
  using receiver = Object.assign(await startHttpReceiver(), { status: 500 });
  await using product = await startProduct();
  await product.api("/api/channels", { body: { name: "chat", destination: { kind: "slack", url: receiver.url } } });
  await product.api("/api/servers", { body: { url: redis.url, name: "two\nlines" } });
  await using _app = startNoPoolApp({ port: redis.port, host: 11, qps: 100, seconds: 60 });
  const logged = (fields) =>
    expect
      .poll(() => entriesOf(product.output.stderr), { timeout: 45_000 })
      .toContainEqual(expect.objectContaining(fields));

  await logged({ level: "info", actor: "API token", detail: "Added the server two\nlines." });
  await logged({ level: "warn", status: "firing", rule: "connection-churn", server: "two\nlines" });
  await logged({ level: "warn", channel: "chat", cause: expect.stringContaining("500") });
  const { stderr } = await product.stop();
  const entries = entriesOf(stderr);
  expect([entries[0].msg, entries.at(-1).msg]).toEqual(["Started.", "Stopped."]);
  expect(entries.filter(({ time }) => Number.isNaN(Date.parse(time)))).toEqual([]);
  expect([TOKEN, "its-secret-path"].filter((secret) => stderr.includes(secret))).toEqual([]);
});

const logging = (script) => [process.execPath, "-e", `const { log } = await import("./lib/runtime/log.ts"); ${script}`];

test("an error is logged without the command that caused it", async () => {
  const script = 'log.error(Object.assign(new Error("WRONGPASS"), { command: { args: ["hunter2"] } }))';
  const { stderr } = await launch(logging(script)).ended;
  expect(entriesOf(stderr)).toMatchObject([{ level: "error", err: { message: "WRONGPASS" } }]);
  expect(stderr).not.toContain("hunter2");
});

test.runIf(process.platform === "linux")("a log on a full disk does not end the process", async () => {
  const script = 'log.info("a"); setTimeout(() => { log.info("b"); setTimeout(console.log, 1, "alive"); })';
  const result = await launch(["sh", "-c", '"$@" 2>/dev/full', "sh", ...logging(script)]).ended;
  expect(result).toMatchObject({ status: 0, stdout: "alive\n" });
});
