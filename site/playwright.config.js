import { launchOptions } from "../js/test/hosts/chromium.js";

export default {
  testDir: "test",
  outputDir: "../build/playwright",
  reporter: "list",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { launchOptions, viewport: { width: 1440, height: 1000 }, serviceWorkers: "block" },
};
