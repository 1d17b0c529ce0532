import { readFileSync } from "node:fs";
import { test } from "@playwright/test";
import { AppHost } from "#lib/demo/app-host.ts";
import { CHURNING_POOL, startPoolApp } from "#tests/support/apps.ts";
import { PASSWORD, startProduct } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";
import { expect } from "./fixtures.ts";

test("from the first start to a link that a stranger can open", async ({ page, browser }) => {
  await using redis = await startRedis();
  await using product = await startProduct({ env: { POOLGLASS_ADMIN_PASSWORD: "" } });
  const button = (name) => page.getByRole("button", { name, exact: true });
  const link = (name) => page.getByRole("link", { name, exact: true }).first();

  await test.step("claim the install, and sign in again", async () => {
    await expect.poll(() => product.output.stdout).toContain("/setup/");
    await page.goto(/http\S+\/setup\/\S+/.exec(product.output.stdout)[0]);
    await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
    await button("Set password and sign in").click();
    await button("Sign out").click();
    await page.waitForURL(/sign-in/);
    await page.getByLabel("Password").fill(PASSWORD);
    await button("Sign in").click();
  });

  await test.step("add a Redis", async () => {
    await page.getByLabel("Address").fill(`rediss://127.0.0.1:${redis.port}`);
    await button("Test and add").click();
    await expect(page.getByText("speaks plain text, not TLS")).toBeVisible();
    await page.getByLabel("Address").fill(`redis-cli -h 127.0.0.1 -p ${redis.port}`);
    await button("Test and add").click();
    await expect(page.getByText(/^No churn/)).toBeVisible();
  });

  await new AppHost(redis.port, 31, "unused").openMany(30);
  await using _app = startPoolApp({ ...CHURNING_POOL, port: redis.port, host: 11, seconds: 80 });
  const verdict = /churning: [\d,]+ new connections a second/;
  await expect(page.getByLabel("Verdicts").getByText(verdict)).toBeVisible();

  await test.step("find the unused connections", async () => {
    await link("Connections").click();
    await page.getByRole("button", { name: /^Never used 30/ }).click();
    await expect(page.getByText(/^30 of \d+ connections/)).toBeVisible();
    const [download] = await Promise.all([page.waitForEvent("download"), button("Export CSV").click()]);
    expect(readFileSync(await download.path(), "utf8").match(/,127\.0\.0\.31,/g)).toHaveLength(30);
    await page.getByLabel("Group by").selectOption("host");
    await expect(page.getByRole("row", { name: /^127\.0\.0\.31 30/ })).toBeVisible();
  });

  await test.step("try the calculator", async () => {
    await link("Pool calculator").click();
    await page.getByRole("textbox", { name: /^Commands/ }).fill("45000");
    await expect(page.getByText(/90 connections/).first()).toBeVisible();
    await expect(page).toHaveURL(/qps=45000/);
  });

  await test.step("save and share", async () => {
    await link("Fleet").click();
    await link(`127.0.0.1:${redis.port}`).click();
    await button("Save as incident").click();
    await page.getByLabel("Title").fill("Friday spike");
    await button("Save").click();
    await button("Share").click();
    await button("Create link").click();
  });

  const stranger = await (await browser.newContext()).newPage();
  await stranger.goto(await page.getByLabel("Share link").inputValue());
  await expect(stranger.getByRole("heading", { name: "Friday spike" })).toBeVisible();
  await expect(stranger.getByText(verdict).first()).toBeVisible();
  await expect(stranger.getByRole("table", { name: "Connections" })).toContainText("127.0.0.31");
  await stranger.goto(product.url);
  await expect(stranger).toHaveURL(/sign-in/);

  await test.step("a page whose session has ended asks for a sign-in, and remembers where it was", async () => {
    await page.goto(`${product.url}/settings/audit`);
    await page.context().clearCookies();
    await expect(page).toHaveURL(/sign-in\?next=%2Fsettings%2Faudit/);
  });
});
