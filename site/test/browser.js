// What every browser test has: the built site, the npm package on another origin, and a watch for errors.
import { test as base, expect } from "@playwright/test";
import axe from "axe-core";
import { skip } from "../../js/test/hosts/chromium.js";
import { startHost } from "./host.js";
import { Playground } from "./playground.js";

export { expect };

function hosting(folder) {
  return async ({ browserName: _ }, use) => {
    const host = await startHost(folder);
    await use(host);
    host.stop();
  };
}

export const test = base.extend({
  site: [hosting("site/dist"), { scope: "worker" }],
  cdn: [hosting("js/dist"), { scope: "worker" }],

  /** Runs before the browser is asked for. */
  installed: [({ browserName: _ }, use) => (skip ? base.skip(true, skip) : use()), { auto: true }],

  /** Fails a test in which any page throws, shows an alert or breaks its content security policy. */
  context: async ({ context }, use) => {
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
    context.on("dialog", (dialog) => {
      if (dialog.type() !== "beforeunload") faults.push(dialog.message());
      dialog.accept().catch(() => {}); // the page may be gone
    });
    await use(context);
    expect(faults).toEqual([]);
  },

  playground: ({ page, site }, use) => use(new Playground(page, site.url)),
});

export async function expectAccessible(page, within = "html") {
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(axe.source);
  const options = { resultTypes: ["violations"], preload: false };
  const { violations } = await page.evaluate((call) => globalThis.axe.run(...call), [within, options]);
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ nodes }) => nodes.map((node) => `${node.html}: ${node.failureSummary}`))).toEqual([]);
}

export async function expectNoSidewaysScroll(page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}
