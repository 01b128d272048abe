import { gzipSync } from "node:zlib";
import { test as base, expect, expectAccessible, expectNoSidewaysScroll } from "./browser.js";
import { generators } from "./generators.js";
import { startHost } from "./host.js";
import { unpack } from "./playground.js";
import { broken, fence, marked, markup, read, slot } from "./samples.js";

const test = base.extend({
  /** Opens a page whose one script is the package's file, from another origin. It returns the list of requests. */
  visit: async ({ page, cdn }, use) => {
    const host = await startHost("site/dist", cdn.origin);
    const requests = [];
    page.on(
      "request",
      (request) => request.url().startsWith(cdn.url) && requests.push(request.url().split("/").at(-1)),
    );
    await use(async (body) => {
      const head = `<title>Lesson</title><link rel="icon" href="assets/icon.svg">
        <meta name="color-scheme" content="light dark"><script type="module" src="${cdn.url}element.js"></script>`;
      await page.goto(host.publish(`<!doctype html><html lang="en">${head}<main>${body}</main>`));
      return requests;
    });
    host.stop();
  },
});

const example = (source, attributes = 'passes="mem2reg"') =>
  `<optlet-example ${attributes}><pre>${source}</pre></optlet-example>`;
const outputs = (page) => page.getByRole("group", { name: "IR after the passes" });

test("the script is under 30 KB gzipped", () => {
  expect(gzipSync(read("../../js/dist/element.js")).length).toBeLessThan(30_000);
});

test("several examples share one module, and are edited and reset each by itself", async ({ page, visit }) => {
  const requests = await visit([1, 2, 3].map((number) => example(slot(number))).join(""));
  await expect(outputs(page)).toContainText(["ret i32 1", "ret i32 2", "ret i32 3"]);
  await page.getByRole("textbox").nth(1).fill(slot(22));
  await expect(outputs(page)).toContainText(["ret i32 1", "ret i32 22", "ret i32 3"]);
  await page.getByRole("button", { name: "Reset" }).click();
  await expect(page.getByRole("textbox").nth(1)).toHaveValue(slot(2));
  await expect(outputs(page).nth(1)).toHaveText(/ret i32 2}/);
  expect(requests).toEqual(["element.js", "optlet.wasm"]);
});

test("the module is not fetched before an example comes into sight", async ({ page, visit }) => {
  const requests = await visit("<p>Text</p>".repeat(200) + example(slot()));
  await page.waitForLoadState("networkidle");
  expect(requests).toEqual(["element.js"]);
  await outputs(page).scrollIntoViewIfNeeded();
  await expect(outputs(page)).toContainText("ret i32 7");
});

test("it gives reasons, marks errors, and follows its attributes", async ({ page, visit }) => {
  await visit(example(slot()));
  await expect(page.locator(".line.removed")).toHaveCount(3);
  await page.getByRole("textbox").hover({ position: { x: 60, y: 80 } });
  await expect(page.getByRole("status")).toHaveText(/^Line 4: .*%value/);
  await page.locator("optlet-example").evaluate((element) => element.setAttribute("passes", "verify"));
  await expect(outputs(page)).toContainText("alloca");
  await page.getByRole("textbox").fill(broken);
  await expect(page.getByRole("status")).toHaveText(/^Line 3: .*stoer/);
  await expect(page.locator(".line.error")).toContainText("stoer");
});

test("it says when the module cannot be had, and tries again", async ({ page, visit }) => {
  await page.route("**/optlet.wasm", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await visit(example(slot()));
  await expect(page.getByRole("status")).toContainText("could not load");
  await page.getByRole("textbox").fill(slot(8));
  await expect(outputs(page)).toContainText("ret i32 8");
});

test("its link carries the reader's edits to the playground", async ({ page, visit }) => {
  await visit(example(slot(), 'passes="mem2reg" view="cfg" playground="./"'));
  await page.getByRole("textbox").fill(slot(9));
  const link = page.getByRole("link", { name: "Open in playground" });
  await expect
    .poll(async () => unpack(await link.getAttribute("href")))
    .toEqual({ source: slot(9), passes: "mem2reg", view: "cfg" });
  const [opened] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
  await expect(opened.locator(".graph")).toContainText("ret i32 9");
});

test("it follows the page's theme, and fits a phone", async ({ page, visit }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await visit(example(read("../../examples/sum.ll"), 'passes="mem2reg" playground="./"'));
  await expect(outputs(page)).toContainText("phi");
  await expectNoSidewaysScroll(page);
  const colours = new Set();
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    // axe takes an unpainted page for white.
    await page.evaluate(() => document.body.style.setProperty("background", "Canvas"));
    colours.add(
      await page
        .locator(".opcode")
        .last()
        .evaluate((token) => getComputedStyle(token).color),
    );
    await expectAccessible(page);
  }
  expect(colours.size).toBe(2);
});

for (const [name, render] of Object.entries(generators)) {
  const lesson = () =>
    render(fence("llvm optlet passes=mem2reg", slot()) + fence("llvm optlet passes=mem2reg", marked));

  test(`a page from ${name} needs no module until an edit, and keeps HTML as text`, async ({ page, visit }) => {
    const requests = await visit(lesson());
    await expect(outputs(page)).toContainText(["ret i32 7", `ret ptr %"p${markup}"`]);
    await page.waitForLoadState("networkidle");
    expect(requests).toEqual(["element.js"]);
    await page.getByRole("textbox").last().fill(marked.replaceAll('%"p', '%"q'));
    await expect(outputs(page).last()).toContainText(`ret ptr %"q${markup}"`);
    await expect(page.locator("main :is(img, script)")).toHaveCount(0);
  });

  test.describe("with JavaScript off", () => {
    test.use({ javaScriptEnabled: false });
    test(`a page from ${name} is complete`, async ({ page, visit }) => {
      await visit(lesson());
      await expect(page.locator("pre:visible")).toContainText([slot(), "ret i32 7", marked, `ret ptr %"p${markup}"`]);
      await expect(page.locator("main :is(img, script)")).toHaveCount(0);
    });
  });
}
