import { forEach } from "#tests/support/keyspace.ts";
import { button, expect, test } from "./fixtures.ts";

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("the skip link passes the header, and a chart is read and zoomed", async ({ page, redis }) => {
  await page.goto(`/servers/${redis.id}?last=60`);
  await expect(page.getByText(/^No churn/)).toBeVisible();
  await press(page, "Tab");
  await expect(page.getByRole("link", { name: "Skip to the content" })).toBeInViewport();
  await press(page, "Enter", "Tab");
  await expect(page.getByRole("link", { name: "Overview" })).toBeFocused();
  await expect(page.locator(":focus")).toHaveCSS("outline-width", "2px");

  const memory = page.getByRole("slider", { name: "Crosshair on Memory" });
  await memory.focus();
  await expect(memory).toHaveAttribute("aria-valuetext", /Used [\d.]+ [KM]B/);
  await press(page, "Home", "Enter");
  await expect(page).toHaveURL(/from=\d+&to=\d+/);
  const { from, to } = Object.fromEntries(new URL(page.url()).searchParams);
  expect(Math.round((to - from) / 1000)).toBe(15);
  expect(Date.now() - to).toBeGreaterThan(40_000);
  await expect(memory).toBeFocused();
});

test("a dialog gives the focus back, and Escape closes only the innermost", async ({ page, redis }) => {
  await page.goto(`/servers/${redis.id}/pool/usage`);
  await button(page, "Set up reporting").press("Enter");
  await button(page, "Create token").press("Enter");
  await button(page, "Revoke token").press("Enter");
  await button(page, "Cancel").press("Enter");
  await expect(button(page, "Revoke token")).toBeFocused();
  await press(page, "Enter", "Escape");
  await expect(page.getByRole("dialog", { name: "Revoke token" })).toBeHidden();
  await expect(page.getByLabel("Reporting token")).toBeVisible();
  await press(page, "Escape");
  await expect(button(page, "Set up reporting")).toBeFocused();
});

test("the scatter is brushed in figures, and the table scrolls to rows not yet drawn", async ({ page }) => {
  await page.goto("/diagnose", { waitUntil: "networkidle" });
  await button(page, "Try an example").press("Enter");
  await expect(page.getByLabel("Verdicts")).toContainText("120 connections from 10.0.0.31");
  await button(page, "Export CSV").focus();
  await press(page, "Tab");
  // On a starved machine, a key pressed this soon after the table appears may scroll nothing.
  await expect(async () => {
    await press(page, "End");
    await expect(page.getByRole("cell", { name: "search-api" }).last()).toBeVisible({ timeout: 1000 });
  }).toPass({ timeout: 20_000 });

  await page.getByLabel("Idle at least").pressSequentially("80000");
  await expect(page.getByText("11 of 136 connections")).toBeVisible();
  await page.getByLabel("Idle at least").clear();
  await page.getByLabel("Age at most").pressSequentially("2000");
  await expect(page.getByText("3 of 136 connections")).toBeVisible();
});

test("the treemap's patterns open from the table beside it, which keeps the focus", async ({
  page,
  product,
  redis,
}) => {
  await forEach(redis.admin, 600, "r('set', 'user:' .. i .. (i % 3 == 0 and ':cart' or ':name'), i)");
  await product.request(`/api/servers/${redis.id}/keys/scan`, { method: "POST" });
  await page.goto(`/servers/${redis.id}/keys`);
  await expect(page.getByRole("link", { name: "Keys as CSV" })).toBeVisible();
  await button(page, "user:*:…").press("Enter");
  await expect(page.locator(":focus")).toContainText("user:*:cart");
  await press(page, "Shift+Tab");
  await expect(button(page, "Up a level")).toBeFocused();
});
