import { once } from "node:events";
import { readFileSync } from "node:fs";
import Provider from "oidc-provider";
import { freePort } from "#lib/demo/throwaway-redis.ts";
import { startNoPoolApp } from "#tests/support/apps.ts";
import { PASSWORD, startProduct } from "#tests/support/product.ts";
import { startHttpReceiver } from "#tests/support/receivers.ts";
import { button, expect, test } from "./fixtures.ts";

test("an alert leads to an incident that can be written on, exported and previewed", async ({
  page,
  context,
  redis,
}) => {
  using hook = await startHttpReceiver();
  await page.goto("/settings/alerts");
  await page.getByLabel("Kind").selectOption("webhook");
  await page.getByLabel("Channel name").fill("pager");
  await page.getByLabel("Webhook URL").fill(hook.url);
  await button(page, "Add channel").click();
  await expect(page.getByLabel("Signing secret")).toHaveValue(/^whsec_/);
  await button(page, "Send a test").click();
  await expect(page.getByText("Test delivered")).toBeVisible();

  await using _app = startNoPoolApp({ port: redis.port, host: 12, qps: 200, seconds: 60 });
  await expect(page.getByRole("list", { name: "Deliveries" })).toContainText("Sent to pager: connection-churn");
  await button(page, "Remove").click();
  await page.goto(hook.taken.at(-1).body.data.url);
  await expect(page.getByLabel("Summary")).toContainText("127.0.0.12");
  await expect(page.getByLabel("Culprit")).toContainText("JedisPool");
  await page.getByLabel("Note", { exact: true }).fill("Asked the owner of 127.0.0.12.");
  await button(page, "Add note").click();
  await expect(page.getByRole("listitem").filter({ hasText: "Asked the owner" })).toBeVisible();

  await context.grantPermissions(["clipboard-read"]);
  await button(page, "Copy as Markdown").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^# Connection churn.*## Fix.*## Notes/s);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download JSON").click()]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toMatchObject({
    findings: [{ host: "127.0.0.12" }],
    clientLists: expect.any(Array),
  });

  await button(page, "Share").click();
  await page.getByLabel("Mask addresses too").check();
  const [preview] = await Promise.all([
    context.waitForEvent("page"),
    page.getByRole("link", { name: "Preview" }).click(),
  ]);
  await expect(preview.getByText(/Asked the owner of host-/)).toBeVisible();
  await expect(preview.locator("body")).not.toContainText("127.0.0");
});

test("an invited viewer can look, and is offered no change", async ({ page, browser, redis }) => {
  await page.goto("/settings/team");
  await page.getByLabel("User name").fill("night-shift");
  await button(page, "Invite").click();
  const viewer = await (await browser.newContext()).newPage();
  await viewer.goto(await page.getByLabel("Invitation link").inputValue());
  await viewer.getByLabel("Password", { exact: true }).fill(PASSWORD);
  await button(viewer, "Set password and sign in").click();
  await viewer.getByRole("link", { name: `127.0.0.1:${redis.port}` }).click();
  await expect(viewer.getByLabel("Verdicts")).toBeVisible();
  await expect(button(viewer, "Save as incident")).toHaveCount(0);
  await viewer.getByRole("link", { name: "Settings" }).click();
  await expect(viewer.getByText("You are a viewer")).toBeVisible();
});

test("single sign-on admits those on the lists, with their role, and nobody else", async ({ browser }) => {
  const port = await freePort();
  const issuer = `http://127.0.0.1:${port}`;
  const oidc = {
    ISSUER: issuer,
    CLIENT_ID: "poolglass",
    CLIENT_SECRET: "secret",
    ADMINS: "lead@example.com",
    VIEWERS: "@example.com",
  };
  await using product = await startProduct({
    env: Object.fromEntries(Object.entries(oidc).map(([name, value]) => [`POOLGLASS_OIDC_${name}`, value])),
  });
  const provider = new Provider(issuer, {
    clients: [{ client_id: "poolglass", client_secret: "secret", redirect_uris: [`${product.url}/api/sso/callback`] }],
    claims: { email: ["email", "email_verified"] },
    findAccount: (_, email) => ({ accountId: email, claims: () => ({ sub: email, email, email_verified: true }) }),
  });
  const server = provider.listen(port, "127.0.0.1").unref();
  await once(server, "listening");

  for (const [email, outcome] of [
    ["lead@example.com", "You are an admin"],
    ["dev@example.com", "You are a viewer"],
    ["someone@elsewhere.test", "is not among this install's admins or viewers"],
  ]) {
    const page = await (await browser.newContext()).newPage();
    // The provider's own pages ask for a web font.
    await page.route(/^https:/, (route) => route.abort());
    await page.goto(`${product.url}/settings/account`);
    await page.getByRole("link", { name: "Continue with single sign-on" }).click();
    await page.locator("[name=login]").fill(email);
    await page.locator("[name=password]").fill("any");
    await page.getByRole("button", { name: "Sign-in" }).click();
    await page.getByRole("button", { name: "Continue" }).click();
    await expect(page.getByText(outcome)).toBeVisible();
  }
  expect((await fetch(`${product.url}/api/sso/callback?code=made-up&state=made-up`)).url).toContain("sso=failed");
});
