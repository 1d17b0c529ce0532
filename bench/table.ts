import { setTimeout as sleep } from "node:timers/promises";
import { formatMilliseconds } from "#lib/model/format.ts";
import { median } from "#lib/model/math.ts";
import { clientLine } from "#tests/support/fixtures.ts";
import { startProduct } from "#tests/support/product.ts";
import { launchBrowser, openTab } from "./browser.ts";
import { send } from "./scene.ts";
import { against } from "./support.ts";

// The connections table with 20,000 rows from 2,000 hosts: from an input to the next painted frame.

const rowOf = (id) =>
  clientLine({
    id,
    addr: `10.0.${(id % 2000) >> 8}.${(id % 2000) & 255}:${1024 + id}`,
    name: `worker-${id % 997}`,
    age: 90_000 + id,
    idle: (id * 7919) % 90_000,
    cmd: ["get", "set", "ping"][id % 3],
  });

await using product = await startProduct();
const body = Array.from({ length: 20_000 }, (_, id) => rowOf(id + 1)).join("\n");
const saved = await send(product, "POST", "/api/incidents/pasted?title=bench", body);

await using browser = await launchBrowser();
const page = await openTab(browser, product, { width: 1280, height: 720 });
await page.goto(`/incidents/${saved.id}`);
await page.getByText("20,000 connections", { exact: true }).waitFor();
await page.evaluate(() => {
  globalThis.longest = 0;
  // The browser's own measure, which leaves out anything under 16 ms.
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) globalThis.longest = Math.max(globalThis.longest, duration);
  }).observe({ type: "event", durationThreshold: 16 });
});

async function brush(turn) {
  const scatter = page.getByTestId("scatter");
  await scatter.hover({ position: { x: 10, y: 10 } });
  await page.mouse.down();
  await scatter.hover({ position: { x: 780, y: 60 + 20 * turn } });
  await page.mouse.up();
}

const ACTIONS = {
  sort: (turn) => page.getByRole("button", { name: ["Address", "Age", "Name"][turn % 3], exact: true }).click(),
  search: (turn) => page.getByLabel("Search connections").press(turn % 2 ? "Backspace" : "1"),
  "pick a class": () => page.getByRole("button", { name: /^Active/ }).click(),
  brush,
};

for (const [name, act] of Object.entries(ACTIONS)) {
  const times = [];
  for (let turn = 0; turn < 8; turn++) {
    await page.evaluate("longest = 16");
    await act(turn).then(() => sleep(500));
    times.push(await page.evaluate("longest"));
  }
  against(`${name}, median of 8`, median(times), 100, formatMilliseconds);
}
