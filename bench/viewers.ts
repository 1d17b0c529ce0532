import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser, openTab } from "./browser.ts";
import { download } from "./support.ts";

const RECORDED_MS = 10_000;

/** The requests of a real tab on each page: those of loading it, and those of the ten seconds after. */
export async function recordTabs({ product, pages }) {
  await using browser = await launchBrowser();
  const paths = new Set(Object.values(pages).map(([path]) => path));
  return await Array.fromAsync(paths, async (path) => {
    await using page = await openTab(browser, product);
    const requests = [];
    page.on(
      "request",
      (request) => request.url().includes("/api/") && requests.push(request.url().slice(product.url.length)),
    );
    await page.goto(path);
    await sleep(2000);
    const opening = [path, ...requests.splice(0)];
    await sleep(RECORDED_MS);
    return { opening, polling: [...requests] };
  });
}

/** Fifty browsers would not fit on two cores, so the recorded tabs are played back at their own pace. */
export function playTabs(product, tabs, count) {
  let isStopped = false;
  const viewers = { requests: 0 };
  async function play(index) {
    const { opening, polling } = tabs[index % tabs.length];
    await sleep((index * RECORDED_MS) / count);
    for (const path of opening) await download(product, path);
    while (!isStopped && polling.length > 0) {
      for (const path of polling) {
        await Promise.all([download(product, path), sleep(RECORDED_MS / polling.length)]);
        viewers.requests++;
      }
    }
  }
  const playing = Promise.all(Array.from({ length: count }, (_, index) => play(index)));
  return Object.assign(viewers, {
    async [Symbol.asyncDispose]() {
      isStopped = true;
      await playing;
    },
  });
}
