import { AppHost } from "#lib/demo/app-host.ts";
import { startNoPoolApp } from "#tests/support/apps.ts";
import { CORPUS, corpusText } from "#tests/support/fixtures.ts";
import { button, expect, test } from "./fixtures.ts";

test("a churning host is named, charted, labelled and muted", async ({ page, redis }) => {
  await using _app = startNoPoolApp({ port: redis.port, host: 14, qps: 200, seconds: 60 });
  await page.goto(`/servers/${redis.id}`);
  const verdicts = page.getByLabel("Verdicts");
  await expect(verdicts).toContainText("come from 127.0.0.14, where each is closed after use");
  await expect(page.getByRole("figure", { name: /by host/ })).toContainText("127.0.0.14");

  await button(page, "Label this host").click();
  await page.getByLabel("Service").fill("legacy-php");
  await button(page, "Save label").click();
  await expect(verdicts).toContainText("legacy-php (127.0.0.14)");

  await button(page, "Mute").click();
  await button(page.getByRole("dialog"), "Mute").click();
  await expect(page.getByLabel("Muted findings")).toContainText("legacy-php");
  await expect(verdicts).not.toContainText("churning");
});

test("connections are killed only after permission and a preview", async ({ page, redis }) => {
  const unused = await new AppHost(redis.port, 31).openMany(5);
  const connections = `/servers/${redis.id}/connections?host=127.0.0.31`;
  await page.goto(connections);
  await button(page, "Kill these…").click();
  await button(page, "Allow killing, and preview").click();
  await expect(button(page, "Kill 5 connections")).toBeVisible();
  await page.goto(`/servers/${redis.id}/settings`);
  await expect(page.getByLabel("Allow CLIENT KILL")).toBeChecked();
  await expect(page.getByLabel("Audit log")).toContainText("admin: Set allowKill: true");

  await page.goto(connections);
  await page
    .getByRole("button", { name: /^Kill 127/ })
    .first()
    .click();
  await button(page, "Kill 1 connection").click();
  await expect(page.getByRole("dialog")).toContainText("Killed 1 connection.");
  await button(page, "Close").click();
  await button(page, "Kill these…").click();
  await button(page, "Kill 4 connections").click();
  await expect.poll(() => unused.every(({ socket }) => socket.resume().closed)).toBe(true);
});

test("pasted text is diagnosed and saved as an incident", async ({ page }) => {
  await page.goto("/diagnose");
  const box = page.getByLabel("Text to diagnose");
  await box.fill("good morning");
  await expect(page.getByText("Give the output of")).toBeVisible();
  await page.getByLabel("Open a file").setInputFiles(`${CORPUS}/info/syslog-prefix-churn/input.txt`);
  await expect(page.getByText(/632 new connections a second/)).toBeVisible();

  await box.fill(corpusText("client-lists/jedis-leak-elided/input.txt"));
  await page.getByText("Show the skipped lines").click();
  await expect(page.getByText(/1 +The pool runs dry/).last()).toBeVisible();
  await button(page, "Save as incident").click();
  await button(page, "Save").click();
  await expect(page).toHaveURL(/incidents\//);
  await expect(page.getByLabel("Culprit")).toContainText("36 connections from 192.168.7.31");
  await expect(page.getByRole("table", { name: "Connections" })).toContainText("192.168.7.31");
});
