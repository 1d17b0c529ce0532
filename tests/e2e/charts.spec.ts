import { AppHost } from "#lib/demo/app-host.ts";
import { expect, test } from "./fixtures.ts";

/** From one spot of an element to another, each as shares of its width and height. */
async function drag(page, element, [fromX, fromY], [toX, toY]) {
  await element.hover();
  const { x, y, width, height } = await element.boundingBox();
  await page.mouse.move(x + fromX * width, y + fromY * height);
  await page.mouse.down();
  await page.mouse.move(x + toX * width, y + toY * height, { steps: 3 });
  await page.mouse.up();
}

test("charts share a crosshair, and a drag zooms them through the address", async ({ page, redis }) => {
  await page.goto(`/servers/${redis.id}?last=60`);
  await expect(page.getByText(/^No churn/)).toBeVisible();
  const [cpu, memory] = ["CPU", "Memory"].map((name) => page.getByRole("slider", { name: `Crosshair on ${name}` }));
  await drag(page, cpu, [0.5, 0.5], [0.75, 0.5]);
  await expect(page).toHaveURL(/from=\d+&to=\d+/);
  const { from, to } = Object.fromEntries(new URL(page.url()).searchParams);
  expect(Math.round((to - from) / 5000)).toBe(3);

  await cpu.hover();
  await expect(memory).toHaveText(await cpu.textContent());
  await expect(memory).toHaveText(/\d\d:\d\d:\d\d/);
  // Before the server was added there were no samples, which is not the same as zero.
  await expect(page.getByRole("figure", { name: "CPU" })).toContainText("Of one core–");

  await page.goBack();
  await expect(page.getByLabel("Time range")).toHaveValue("60");
});

test("brushing the scatter filters the table, and a stored moment opens", async ({ page, redis, product }) => {
  await new AppHost(redis.port, 31, "<img/src=x>").openMany(400);
  const [busy] = await new AppHost(redis.port, 21).openMany(1);
  using _work = setInterval(() => busy.socket.write("GET a\r\n"), 200);
  await page.goto(`/servers/${redis.id}/connections`);
  await expect(page.getByRole("button", { name: /^Never used 400/ })).toBeVisible();
  await expect(page.getByRole("cell", { name: "<img/src=x>" }).first()).toBeVisible();
  expect(await page.getByRole("row").count()).toBeLessThan(40);

  await drag(page, page.getByTestId("scatter"), [0.99, 0.92], [0, 1]);
  await expect(page.getByText("1 of 401 connections")).toBeVisible();
  await expect(page.getByRole("table")).toContainText("127.0.0.21");
  await page.reload();
  await page.getByRole("button", { name: "Clear filters" }).click();

  const [first] = (await product.api(`/api/servers/${redis.id}/moments`)).moments;
  await page.getByLabel("Stored moment").selectOption(String(first.at));
  await expect(page.getByText(/^As it was at/)).toBeVisible();
  await expect(page.getByText(new RegExp(`^${first.count} connections?$`))).toBeVisible();
});
