import { setTimeout as sleep } from "node:timers/promises";
import { CHURNING_POOL, startPoolApp } from "#tests/support/apps.ts";
import { expect, test } from "./fixtures.ts";

const field = (page, name) => page.getByLabel(name, { exact: true });
const opened = (page) => page.getByRole("row", { name: "Connections opened" }).getByRole("cell").first();

test("a slider ends the churn, and the address keeps it", async ({ page }) => {
  await page.goto("/pool");
  await expect(page.getByText("Give each process a pool of 80 connections.")).toBeVisible();
  await expect(opened(page)).toHaveText(/^\d,\d{3}\/s$/);
  await page.getByLabel("maxIdle slider").fill("150");
  await expect(opened(page)).toHaveText(/^0(\.\d+)?\/s$/);
  await expect(page).toHaveURL(/maxIdle=150/);
  await page.reload();
  await expect(field(page, "maxIdle")).toHaveValue("150");
});

test("wrong and contradictory inputs get a message by the field", async ({ page }) => {
  await page.goto("/pool?minIdle=20&connectMs=-1");
  await expect(field(page, "Connect time (ms)")).toHaveAccessibleDescription(/Enter a number from 0/);
  await field(page, "Connect time (ms)").fill("1");
  await expect(field(page, "minIdle")).toHaveAccessibleDescription(/at most 8 can be idle/);
  await field(page, "Commands per second").fill("0");
  await expect(field(page, "Commands per second")).toHaveAttribute("aria-invalid", "true");
  await expect(page.getByRole("main")).not.toContainText("NaN");
});

test("a pasted config fills the form, and its password goes nowhere", async ({ page }) => {
  const sent = [];
  page.on("request", (request) => sent.push(request.url(), request.postData()));
  await page.goto("/pool");
  await page.getByRole("button", { name: "Paste a config" }).click();
  await page.getByLabel("Config or code").fill('redis.NewClient(&redis.Options{Password: "hunter2", PoolSize: 33})');
  await page.getByRole("button", { name: "Read it" }).click();
  await expect(page.getByRole("row", { name: "PoolSize 33 Stated" })).toBeVisible();
  await expect(page.getByRole("row", { name: "PoolTimeout 6 s Default" })).toBeVisible();
  await page.getByRole("button", { name: "Use these settings" }).click();
  await expect(page).toHaveURL(/maxTotal=33/);
  await expect(page.locator("pre")).toContainText(/PoolSize: +80,/);
  expect([...sent, page.url(), await page.content()].join()).not.toContain("hunter2");
});

test("an experiment replays step by step", async ({ page }) => {
  await page.goto("/pool");
  await page.getByRole("button", { name: "Borrow 5, return 3" }).click();
  await page.getByRole("button", { name: "Next step" }).click();
  await expect(page.getByRole("figure", { name: "maxTotal 5, maxIdle 2" })).toContainText(/2 in use2 idle.*1 closed/);
});

test("a churn finding opens the lab filled in, and a marked change shows the fix", async ({ page, redis }) => {
  await using churning = startPoolApp({ ...CHURNING_POOL, qps: 1000, port: redis.port, seconds: 60 });
  await page.goto(`/servers/${redis.id}`);
  await page.getByRole("link", { name: "Size the pool" }).first().waitFor();
  // The lab takes only rates that have lasted.
  await sleep(5000);
  await page.getByRole("link", { name: "Size the pool" }).first().click();
  await expect(page.getByLabel("Whose pool")).toHaveValue("?host=127.0.0.11");
  await expect(field(page, "Commands per second")).toHaveAccessibleDescription(/Measured/);
  await expect(field(page, "Burst size")).toHaveAccessibleDescription(
    /^Guess (Roughly fits the churn seen|The most that it was seen to open)\.$/,
  );
  await page.getByText("Fleet and server").click();
  await expect(field(page, "Server timeout (s)")).toHaveAccessibleDescription(/Measured/);
  await expect(page.getByText("rests on a guessed hold time")).toBeVisible();
  await field(page, "Hold time (ms)").fill("5");
  await expect(page.getByText("rests on a guessed hold time")).toBeHidden();

  await churning.stop();
  await using _fixed = startPoolApp({ ...CHURNING_POOL, qps: 1000, "max-idle": 150, port: redis.port, seconds: 60 });
  await page.getByRole("link", { name: "Did it work?" }).click();
  await page.getByRole("button", { name: "Mark a change" }).click();
  await page.getByLabel("What changed").fill("<b>maxIdle</b> 150");
  await page.getByRole("button", { name: "Mark it" }).click();
  await expect(page.getByText(/^Churn fell by (9\d|100).*while traffic went/)).toBeVisible();
  await expect(field(page, "Change")).toContainText("<b>maxIdle</b> 150");
});

test("a token made on the page brings a pool's reports to the charts and the lab", async ({ page, product, redis }) => {
  await page.goto(`/servers/${redis.id}/pool/usage`);
  await expect(page.getByText("No pool has reported")).toBeVisible();
  await page.getByRole("button", { name: "Set up reporting" }).click();
  await page.getByRole("button", { name: "Create token" }).click();
  const headers = { authorization: `Bearer ${await page.getByLabel("Reporting token").inputValue()}` };
  await page.keyboard.press("Escape");

  const body = { service: "checkout", host: "10.0.0.5", active: 3, idle: 5, waiting: 2, created: 8, meanHoldMs: 4.5 };
  await product.api("/api/pool-usage", { headers, body });
  await expect(page.getByRole("figure", { name: "Pool: connections" })).toContainText("Active3Idle5Requests waiting2");
  await page.getByRole("link", { name: "Size this pool" }).click();
  await expect(field(page, "Hold time (ms)")).toHaveValue("4.5");
  await expect(field(page, "Hold time (ms)")).toHaveAccessibleDescription(/Reported/);
});
