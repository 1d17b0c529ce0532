import { test as base, expect } from "@playwright/test";
import { PASSWORD, startProduct } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";

/** `page` is signed in to `product`, and fails its test on a script error, a breach of the security policy, or a request to another host. */
export const test = base.extend({
  product: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      await using product = await startProduct();
      await use(product);
    },
    { scope: "worker" },
  ],

  /** A fresh Redis that `product` watches, with its `id` there. */
  redis: async ({ product }, use) => {
    await using redis = await startRedis();
    const { id } = await product.api("/api/servers", { body: { url: redis.url } });
    await use({ ...redis, id });
    await product.request(`/api/servers/${id}`, { method: "DELETE" });
  },

  baseURL: ({ product }, use) => use(product.url),

  page: async ({ page }, use) => {
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => /Content Security Policy/i.test(message.text()) && problems.push(message.text()));
    page.on("request", (request) => /^http(?!:\/\/127\.0\.0\.1:)/.test(request.url()) && problems.push(request.url()));
    await page.request.post("/api/sign-in", { data: { username: "admin", password: PASSWORD } });
    await use(page);
    expect(problems).toEqual([]);
  },
});

export const button = (within, name) => within.getByRole("button", { name, exact: true });

export { expect };
