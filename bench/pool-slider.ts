import type { Page } from "@playwright/test";
import { startProduct } from "#tests/support/product.ts";
import { launchBrowser, openTab } from "./browser.ts";

const MOVES = 40;
const DRAG_STEPS = 120;

/** Milliseconds from each move of a slider to the frame after its charts changed. Runs in the page. */
async function timeMoves(slider: HTMLInputElement, moves: number): Promise<number[]> {
  const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value")?.set;
  const curves = () => Array.from(document.querySelectorAll(".recharts-line-curve"), (line) => line.getAttribute("d"));
  const frame = () => new Promise(requestAnimationFrame);
  const times: number[] = [];
  for (let move = 0; move < moves; move++) {
    const before = curves().join();
    const start = performance.now();
    setValue?.call(slider, 1 + ((move * 7) % 25));
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    while (curves().join() === before) await frame();
    await new Promise((painted) => setTimeout(painted));
    times.push(performance.now() - start);
    await new Promise((rested) => setTimeout(rested, 200));
  }
  return times;
}

/** The longest that the page went without a frame while the mouse dragged the slider from end to end. */
async function longestFrameInDrag(page: Page, slider: ReturnType<Page["locator"]>): Promise<number> {
  const gaps = await page.evaluateHandle(() => {
    const found: number[] = [];
    function watch() {
      const last = performance.now();
      requestAnimationFrame(() => {
        found.push(performance.now() - last);
        watch();
      });
    }
    watch();
    return found;
  });
  await slider.hover({ position: { x: 2, y: 18 } });
  const { x = 0, y = 0, width = 0 } = (await slider.boundingBox()) ?? {};
  await page.mouse.down();
  await page.mouse.move(x + width, y + 18, { steps: DRAG_STEPS });
  await page.mouse.up();
  return Math.max(...(await gaps.jsonValue()));
}

/** On the lab's opening example: 30,000 commands/s at 2 ms. */
export async function measureSlider() {
  await using product = await startProduct();
  await using browser = await launchBrowser();
  const page = await openTab(browser, product);
  await page.goto("/pool");
  await page.locator('[aria-busy="false"]').waitFor();
  const slider = page.getByLabel("maxIdle slider");
  return { moves: await slider.evaluate(timeMoves, MOVES), longestFrame: await longestFrameInDrag(page, slider) };
}
