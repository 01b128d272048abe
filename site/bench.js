// Times the built playground in Chromium: edits of a small module, and the opening of a large one. Without the two files
// as arguments, it uses copies of examples/sum.ll: 500 lines, and 5.6 MB.
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { launchOptions } from "../js/test/hosts/chromium.js";
import { startHost } from "./test/host.js";
import { Playground } from "./test/playground.js";
import { read } from "./test/samples.js";

const edits = 21;
const sum = read("../../examples/sum.ll");
const [small = writeCopies(18), large = writeCopies(Math.ceil(5.6e6 / sum.length))] = process.argv.slice(2);

function writeCopies(count) {
  const path = fileURLToPath(new URL(`../build/sum-${count}.ll`, import.meta.url));
  writeFileSync(path, Array.from({ length: count }, (_, i) => sum.replace("@sum", `@sum${i}`)).join(""));
  return path;
}

/** Resolves to the milliseconds from the start of the next run to the end of the frame that shows its result. */
function watchResult() {
  globalThis.nextResult = new Promise((resolve) => {
    new PerformanceObserver((list, observer) => {
      observer.disconnect();
      const [{ startTime }] = list.getEntries();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - startTime)));
    }).observe({ type: "measure" });
  });
}

function watchTasks() {
  globalThis.tasks = [];
  new PerformanceObserver((list) => globalThis.tasks.push(...list.getEntries())).observe({ type: "longtask" });
}

const host = await startHost("site/dist");
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  const playground = new Playground(page, host.url);
  const time = async (action) => {
    await page.evaluate(watchResult);
    await action();
    return Math.round(await page.evaluate(() => globalThis.nextResult));
  };

  // Each key lengthens the name of the function that is shown, so its result is drawn anew.
  const source = readFileSync(small, "utf8");
  await playground.open({ source });
  await playground.input.press("ControlOrMeta+f");
  await page.keyboard.type(`@${await page.locator("#function").inputValue()}(`);
  for (const key of ["Enter", "Escape", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  const times = [];
  for (let i = 0; i < edits; i++) times.push(await time(() => page.keyboard.press("x")));
  times.sort((a, b) => a - b);
  console.log(
    `An edit of ${source.split("\n").length} lines: median ${times[edits >> 1]} ms, slowest ${times.at(-1)} ms`,
  );

  await page.evaluate(watchTasks);
  for (const [name, action] of [
    [`Opening ${(statSync(large).size / 1e6).toFixed(1)} MB`, () => page.locator("#file").setInputFiles(large)],
    ["A step", () => page.locator("#steps input").nth(1).check()],
    ["Another function", () => page.locator("#function").selectOption({ index: 1 })],
    ["Its CFG", () => page.locator("[value=cfg]").check()],
    ["The output", () => page.locator("[value=output]").check()],
    ["An edit", () => playground.input.press("Enter")],
  ]) {
    const elapsed = await time(action);
    await page.waitForTimeout(2000); // for the draft to be saved
    const longest = await page.evaluate(() => Math.max(0, ...globalThis.tasks.splice(0).map((task) => task.duration)));
    console.log(`${name}: ${elapsed} ms; the page's longest task took ${longest || "under 50"} ms`);
  }
} finally {
  await browser.close();
  host.stop();
}
