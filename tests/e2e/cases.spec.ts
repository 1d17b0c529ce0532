import { EXAMPLE } from "#components/diagnose/example.ts";
import { AppHost } from "#lib/demo/app-host.ts";
import { CHURNING_POOL, startPoolApp } from "#tests/support/apps.ts";
import { forEach } from "#tests/support/keyspace.ts";
import { poolglass } from "#tests/support/product.ts";
import { button, expect, test } from "./fixtures.ts";

// The three cases that Poolglass is for. From the fleet page, each fix is on screen within three clicks, unscrolled.

const rowOf = (page, redis) => page.getByRole("listitem").filter({ hasText: `127.0.0.1:${redis.port}` });

test("the pool that keeps nothing: one click to the setting, two to its size", async ({ page, redis }) => {
  await using _app = startPoolApp({ ...CHURNING_POOL, qps: 1000, port: redis.port, host: 11, seconds: 60 });
  await page.goto("/");
  await expect(rowOf(page, redis)).toContainText(/come from 127\.0\.0\.11/);

  await rowOf(page, redis).click();
  await expect(page.getByText(/^Fix:.*maxIdle.*maxTotal/)).toBeInViewport();
  await expect(page.getByText("setMaxIdle(poolConfig.getMaxTotal())")).toBeInViewport();
  await expect(page.getByText(/^No slow command/)).toBeInViewport();

  await page.getByRole("link", { name: "Size the pool" }).first().click();
  await expect(page.getByLabel("Settings to change").getByText(/^maxIdle \d+ → \d+$/)).toBeInViewport();
});

test("the connections nobody uses: one click to the fix, three to kill only those", async ({
  page,
  product,
  redis,
}) => {
  // By default they are reported after half a minute.
  const body = { allowKill: true, thresholds: { idleSeconds: 8 } };
  await product.api(`/api/servers/${redis.id}`, { method: "PATCH", body });
  const [busy] = await new AppHost(redis.port, 31).openMany(31);
  using _work = setInterval(() => busy.socket.write("GET a\r\n"), 200);
  await page.goto("/");
  await expect(rowOf(page, redis)).toContainText("30 connections from 127.0.0.31 have been open and never used");

  await rowOf(page, redis).click();
  await expect(page.getByText(/^Fix:.*lower minIdle and maxIdle/)).toBeInViewport();

  await page.getByRole("link", { name: "See the connections" }).click();
  await expect(page.getByLabel("Findings about this host")).toContainText("never used");

  await button(page, "Kill these…").click();
  await expect(button(page, "Kill 30 connections")).toBeInViewport();
});

test("the big key: two clicks to the fix, three to its commands", async ({ page, redis }) => {
  await forEach(redis.admin, 20_000, "r('sadd', 'user:1:followers', 'user:' .. i)");
  await page.goto("/");

  await rowOf(page, redis).click();
  await button(page, "Scan for big keys").click();
  await expect(page.getByText(/^The set user:1:followers takes/)).toBeInViewport();
  await expect(page.getByText(/^Fix: Split it into many sets/)).toBeInViewport();
  await expect(page.getByRole("link", { name: "Keys as CSV" })).toBeVisible();

  await button(page, "Commands to copy").click();
  await expect(page.getByText('UNLINK "user:1:followers"')).toBeInViewport();

  await page.goBack();
  await expect(page.getByLabel("Verdicts")).toContainText("user:1:followers");
  await expect(button(page, "Scan for big keys")).toBeHidden();
});

test("the terminal gives the fix and its code too", async () => {
  const { stdout } = await poolglass(["diagnose", "-"], { input: EXAMPLE });
  expect(stdout).toMatch(/from 10\.0\.0\.31.*Fix: .*lower minIdle.*\n +poolConfig\.setSoftMinEvictableIdleTime/s);
});
