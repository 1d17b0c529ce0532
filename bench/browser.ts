import { chromium } from "@playwright/test";
import { PASSWORD } from "#tests/support/product.ts";
import { findChromium } from "../scripts/programs.ts";

export const launchBrowser = () => chromium.launch({ executablePath: findChromium() });

/** A signed-in tab with an empty cache. */
export async function openTab(browser, product, viewport = { width: 1440, height: 1200 }) {
  const page = await browser.newPage({ baseURL: product.url, viewport });
  product.session ??= await page.request
    .post("/api/sign-in", { data: { username: "admin", password: PASSWORD } })
    .then(() => page.context().cookies());
  await page.context().addCookies(product.session);
  return page;
}

/** Runs in the page from its start, and notes the frame that first shows the text or the element. */
function watchFor({ text, selector }) {
  globalThis.shownAt = new Promise((resolve) => {
    function look() {
      const main = document.querySelector("main");
      const isShown = selector ? main?.querySelector(selector) : main?.textContent.includes(text);
      if (isShown) setTimeout(() => resolve(performance.now()));
      else requestAnimationFrame(look);
    }
    requestAnimationFrame(look);
  });
}

/** Milliseconds from navigating, in a tab with an empty cache, until `{text}` or `{selector}` has been painted. */
export async function coldLoad(browser, product, path, wanted) {
  await using page = await openTab(browser, product);
  await page.addInitScript(watchFor, wanted);
  await page.goto(path, { waitUntil: "commit" });
  return await (await page.waitForFunction("globalThis.shownAt", null, { polling: 500 })).jsonValue();
}
