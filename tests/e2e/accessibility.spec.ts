import { globSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { AxeBuilder } from "@axe-core/playwright";
import { AppHost } from "#lib/demo/app-host.ts";
import { startNoPoolApp } from "#tests/support/apps.ts";
import { forEach, saveDump } from "#tests/support/keyspace.ts";
import { PASSWORD, ROOT, startProduct } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";
import { startCluster } from "#tests/support/topologies.ts";
import { button, expect, test } from "./fixtures.ts";

// With SCREENSHOTS set to a folder, this also saves each view there: light, dark and at a phone's width.

const DESKTOP = { width: 1280, height: 900 };
const PHONE = { width: 390, height: 800 };

/** A pattern for the address of each page.tsx. */
const ROUTES = globSync("**/page.tsx", { cwd: `${ROOT}/app` }).map((file) => {
  const path = `/${file}`.replace(/\/\(\w+\)|\/page\.tsx$/g, "") || "/";
  return new RegExp(`^${path.replace(/\[\w+\]/g, "[^/]+")}$`);
});

async function violations(page, rules) {
  // Each document already has axe. Left to itself, the builder would send its 1.5 MB twice for every run.
  const axe = new AxeBuilder({ page, axeSource: ";" }).setLegacyMode().options({ resultTypes: ["violations"] });
  const result = await (rules ? axe.withRules(rules) : axe).analyze();
  return result.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}

const overflow = () =>
  Math.max(
    ...[document.documentElement, ...document.querySelectorAll("dialog")].map(
      (box) => box.scrollWidth - box.clientWidth,
    ),
  );

async function examine(page, name) {
  const folder = process.env.SCREENSHOTS;
  const isDialog = await page.getByRole("dialog").isVisible();
  const save = (look) => folder && page.screenshot({ path: `${folder}/${name}.${look}.png`, fullPage: !isDialog });
  expect.soft(await violations(page), name).toEqual([]);
  await save("light");
  await page.emulateMedia({ colorScheme: "dark" });
  // Only the colours differ.
  expect.soft(await violations(page, ["color-contrast", "link-in-text-block"]), `${name}, dark`).toEqual([]);
  await save("dark");
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize(PHONE);
  await expect.soft.poll(() => page.evaluate(overflow), { message: `${name}, on a phone`, timeout: 3000 }).toBe(0);
  await save("phone");
  await page.setViewportSize(DESKTOP);
}

/** Gives a server something to show on each of its pages, but for the key reports. */
async function furnish(product, redis) {
  const { id } = await product.api("/api/servers", { body: { url: redis.url, name: "checkout-cache" } });
  const post = (path, body = {}) => product.api(`/api/servers/${id}${path}`, { body });
  await product.api(`/api/servers/${id}`, { method: "PATCH", body: { thresholds: { idleSeconds: 8 } } });
  await new AppHost(redis.port, 31, "report-worker").openMany(40);
  await forEach(
    redis.admin,
    9000,
    "r('sadd', 'followers', hex(i)) r('set', 'user:' .. i .. ':' .. (i % 2 == 0 and 'cart' or 'name'), i)",
  );
  await post("/keys/watches", { db: 0, key: "followers", measure: "length", threshold: 20_000 });
  await post("/keys/scan");
  const { token } = await post("/pool-usage/token");
  const body = { service: "checkout", host: "10.0.0.5", active: 3, idle: 5, waiting: 2, created: 8, meanHoldMs: 4.5 };
  await product.api("/api/pool-usage", { headers: { authorization: `Bearer ${token}` }, body });
  await product.api("/api/labels", { body: { range: "127.0.0.12", service: "legacy-php", shared: false } });
  return { id, post };
}

test("every page passes axe in light and dark, and fits a phone", async ({ page }) => {
  test.setTimeout(300_000);
  // A product of its own, so that the fleet starts empty.
  await using product = await startProduct();
  await using redis = await startRedis();
  await using cluster = await startCluster();
  await page.addInitScript({ path: fileURLToPath(import.meta.resolve("axe-core/axe.min.js")) });
  const visited = [];

  /** `text` shows once the page's data has arrived. */
  async function shows(name, text) {
    await page.getByText(text).filter({ visible: true }).first().waitFor({ timeout: 20_000 });
    visited.push(new URL(page.url()).pathname);
    await examine(page, name);
  }
  async function visit(name, path, text) {
    await page.goto(new URL(path, product.url).href);
    await shows(name, text);
  }
  async function dialog(label, text) {
    await button(page, label).first().click();
    await shows(`dialog ${label}`, text);
    await page.keyboard.press("Escape");
  }

  const invitation = await product.api("/api/team/invitations", { body: { name: "night-shift", role: "viewer" } });
  await visit("set-up", invitation.url, "Choose your password");
  await visit("sign-in", "/sign-in", "User name");
  await visit("dead link", "/share/none", "This link does not open");
  await page.request.post(`${product.url}/api/sign-in`, { data: { username: "admin", password: PASSWORD } });
  await visit("not found", "/none", "There is no such page");
  await visit("empty fleet", "/", "Add your first Redis");
  // So that a silent axe cannot pass for a clean page.
  await page.getByRole("heading").evaluate((heading) => heading.style.setProperty("color", "#eee"));
  expect(await violations(page)).toEqual([expect.stringMatching(/^color-contrast/)]);

  const { id, post } = await furnish(product, redis);
  const whole = await product.api("/api/servers", { body: { url: cluster.url, name: "sessions" } });
  await using churning = startNoPoolApp({ port: redis.port, host: 12, qps: 60, seconds: 300 });
  await visit("calculator", "/pool?experiment=max-idle", "Recommended settings");
  await dialog("Paste a config", "Config or code");
  await visit("empty diagnose", "/diagnose", "What to paste");
  await button(page, "Try an example").click();
  await shows("diagnose", "Idle against age");
  await page.goto(`${product.url}/dumps`, { waitUntil: "networkidle" });
  await page.locator("input[type=file]").setInputFiles(await saveDump(redis.admin));
  await shows("dumps", "Top keys");

  const server = `/servers/${id}`;
  await visit("overview", server, /come from legacy-php/);
  await dialog("Label this host", "Address or range");
  await visit("fleet", "/", "worst first");
  await dialog("Add a server", "Test and add");
  await churning.stop();
  await post("/changes", { note: "legacy-php: one client per process" });
  await forEach(redis.admin, 3000, "r('sadd', 'followers', i)");
  await post("/keys/scan");
  await visit("connections", `${server}/connections?host=127.0.0.31`, "Never used");
  await button(page, "Kill these…").click();
  await button(page, "Allow killing, and preview").click();
  await shows("dialog Kill", "Kill 40 connections");
  await visit("keys", `${server}/keys`, "By size");
  await dialog("Commands to copy", "Read a page");
  await page.getByLabel("Compare with").selectOption({ index: 1 });
  await shows("comparison", "Largest change first");
  await visit("watches", `${server}/keys/watches`, "Forecast");
  await dialog("Add a watch", "Key or pattern");
  await visit("inspector", `${server}/keys/inspector?key=followers`, "Exact size");
  await visit("lab", `${server}/pool`, "Recommended settings");
  await visit("usage", `${server}/pool/usage`, "Pool: hold time");
  await visit("changes", `${server}/pool/changes`, "Before and after");
  await visit("server settings", `${server}/settings`, "Set allowKill");

  await visit("cluster", `/servers/${whole.id}`, "Sums over the nodes");
  await visit("cluster connections", `/servers/${whole.id}/connections`, "Most on");
  await visit("cluster keys", `/servers/${whole.id}/keys`, "Never");

  const range = { from: Date.now() - 300_000, to: Date.now() };
  const incident = await product.api("/api/incidents", { body: { serverId: id, title: "Friday spike", ...range } });
  const share = await product.api(`/api/incidents/${incident.id}/shares`, { body: { days: 1, masksAddresses: false } });
  await visit("incidents", "/incidents", "Friday spike");
  await visit("incident", `/incidents/${incident.id}`, "Idle against age");
  await dialog("Share", "Revoke");
  await visit("preview", `/incidents/${incident.id}/preview`, "Idle against age");
  await visit("shared", share.url, "Idle against age");

  for (const [path, text] of Object.entries({
    "": "Seconds between samples",
    incidents: "Friday spike",
    alerts: "Channel name",
    labels: "legacy-php",
    team: "night-shift",
    audit: "Shared incident",
    status: "Sampling",
    account: "Current password",
  })) {
    await visit(`settings ${path}`.trim(), path ? `/settings/${path}` : "/settings", text);
  }

  const unvisited = ROUTES.filter((route) => !visited.some((path) => route.test(path)));
  expect(unvisited, "A new page needs a visit above.").toEqual([]);
});
