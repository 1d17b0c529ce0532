import { readFileSync } from "node:fs";
import { forEach, saveDump } from "#tests/support/keyspace.ts";
import { expect, test } from "./fixtures.ts";

const HOSTILE = "<img src=x onerror=alert(1)>";

test("from a scan to a key's fix, its chart and its exact size", async ({ page, redis }) => {
  await forEach(
    redis.admin,
    6000,
    `r('rpush', '${HOSTILE}', i) r('set', 'user:' .. i .. (i % 3 == 0 and ':cart' or ':name'), i)`,
  );
  await page.goto(`/servers/${redis.id}/keys`);
  await page.getByRole("button", { name: "Scan now" }).click();
  await expect(page.getByRole("link", { name: "Keys as CSV" })).toBeVisible();
  await expect(page.getByText(`The list ${HOSTILE} takes`)).toBeVisible();

  await page.getByRole("button", { name: "Commands to copy" }).click();
  await expect(page.getByText(`UNLINK "${HOSTILE}"`)).toBeVisible();
  await page.keyboard.press("Escape");

  const patterns = page.getByRole("table", { name: "Patterns" });
  await patterns.getByRole("button", { name: "user:*:…" }).click();
  await expect(patterns.getByRole("row", { name: "user:*:cart" })).toContainText("2,000");

  await page.getByRole("button", { name: `Watch ${HOSTILE}` }).click();
  await page.getByRole("link", { name: "See chart" }).click();
  const chart = page.getByRole("figure", { name: "Length" });
  await expect(chart).toContainText("6,000");
  await redis.admin.rpush(HOSTILE, "one more");
  await expect(chart).toContainText("6,001", { timeout: 10_000 });

  await page.getByRole("link", { name: HOSTILE }).click();
  await page.getByRole("button", { name: "Measure exactly" }).click();
  await expect(page.getByText("DEBUG is disabled")).toBeVisible();
  await expect(page.getByRole("figure", { name: "Length" })).toContainText("6,001");
});

test("dumps are uploaded in parts over a link that breaks, compared, or refused with the cause", async ({
  page,
  redis,
}) => {
  const give = (name, buffer) =>
    page.locator("input[type=file]").setInputFiles({ name, mimeType: "application/octet-stream", buffer });
  const dump = async () => readFileSync(await saveDump(redis.admin));
  await page.goto("/dumps", { waitUntil: "networkidle" });
  await give("empty.rdb", await dump());
  await expect(page.getByText("No key is big.")).toBeVisible();

  await redis.admin.config("SET", "rdbcompression", "no");
  await redis.admin.set("table", Buffer.alloc(10e6));
  await page.route(/offset=[1-9]/, (route) => route.abort(), { times: 1 });
  await give("full.rdb", await dump());
  await expect(page.getByText("8 MB of 9.54 MB")).toBeVisible();
  await expect(page.getByText("The string table takes")).toBeVisible();
  await page.getByLabel("Compare with").selectOption({ index: 1 });
  await expect(page.getByRole("table", { name: "Big keys" }).getByRole("row", { name: "table" })).toContainText("new");

  await give("notes.txt", Buffer.alloc(9e6, "text"));
  await expect(page.getByText("notes.txt: This is not an RDB file")).toBeVisible();
});
