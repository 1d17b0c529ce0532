import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/programs.ts";

export default defineConfig({
  testDir: "tests/e2e",
  testMatch: "*.spec.ts",
  workers: 2,
  retries: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { launchOptions: { executablePath: findChromium() }, viewport: { width: 1280, height: 900 } },
});
