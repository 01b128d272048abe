import { createOptletSync } from "../../js/dist/index.node.js";
import { expect, expectAccessible, expectNoSidewaysScroll, test } from "./browser.js";
import { line, marked } from "./playground.js";
import * as samples from "./samples.js";

const sum = { source: samples.read("../../examples/sum.ll"), passes: "mem2reg" };
const views = createOptletSync().listViews();

/** Calls `check` on each view that is offered. */
async function eachView(playground, dialect, check) {
  const radios = await playground.page.getByRole("radiogroup", { name: "View" }).getByRole("radio").all();
  expect(radios).toHaveLength(2 + views.filter((view) => view.dialects.includes(dialect)).length);
  for (const radio of radios) {
    await radio.check();
    await playground.settle();
    const both = playground.page.getByRole("radio", { name: "Both" });
    if (await both.isVisible()) await playground.choose("Both");
    await expect(playground.page.locator("#obstacle")).toBeEmpty();
    await test.step(await radio.inputValue(), check);
  }
}

test("the CFG follows the step, and a value is lit in input, output and graph", async ({ playground }) => {
  await playground.open({ ...sum, view: "cfg", step: 0 });
  const { graphs, input, result } = playground;
  await expect(graphs.locator(".node .title")).toHaveText(["%entry", "%test", "%body", "%done"]);
  await expect(graphs.locator(".edge")).toHaveText(["", "true", "false", ""]);
  await expect(graphs).toContainText("alloca");
  await playground.choose("mem2reg");
  await expect(graphs).not.toContainText("alloca");
  await expect(graphs.locator(".row.added", { hasText: "phi" })).toHaveCount(2);
  await expect(graphs.locator(".row.added", { hasText: "br " })).toHaveCount(0);
  for (const [pointed, name] of [
    [line(input, "ret i32"), "ret i32"],
    [line(result, "%after = ").getByText("%value"), "%value = load"],
    [graphs.locator(".row", { hasText: "%next = add" }), "%next = add"],
  ]) {
    await pointed.hover();
    for (const lit of [marked(input, "lit"), marked(result, "lit"), graphs.locator(".row.lit")]) {
      await expect(lit).toContainText(name);
    }
  }
});

test("a graph is panned, zoomed and saved", async ({ page, playground }) => {
  await playground.open({ ...sum, view: "domtree" });
  await expect(playground.graphs.locator(".edge")).toHaveCount(3);
  await expect(line(playground.result, "body:")).toContainText("idom: %test");
  const [canvas, node] = [playground.graphs.getByRole("img"), playground.graphs.locator(".node").first()];
  const start = await node.boundingBox();
  await playground.press("Zoom in");
  expect((await node.boundingBox()).width).toBeCloseTo(start.width * 1.3, 0);
  await canvas.press("0");
  await canvas.press("ArrowLeft");
  await canvas.dragTo(canvas, { sourcePosition: { x: 20, y: 20 }, targetPosition: { x: 20, y: 70 } });
  const moved = await node.boundingBox();
  expect(moved.x).toBeGreaterThan(start.x + 20);
  expect(moved.y).toBeCloseTo(start.y + 50, 0);
  expect(await playground.download("Save as DOT")).toMatch(/^digraph/);
  const saved = await page.evaluate(readSvg, await playground.download("Save as SVG"));
  expect(saved.text).toContain("%body");
});

const example = (file) => ({ source: samples.read(`../gallery/${file}`), view: file.split(".")[0] });
const colourOf = (element) => getComputedStyle(element).getPropertyValue("--group");

test("MemorySSA stands beside the code, and a load points at what it sees", async ({ playground }) => {
  await playground.open({ ...example("memoryssa.ll"), step: 0 });
  await expect(line(playground.result, "join:")).toContainText("MemoryPhi");
  await line(playground.result, "%first = ").getByText("MemoryUse(1)").hover();
  await expect(marked(playground.result, "related")).toContainText(["store i32 1"]);
  await expect(playground.graphs.locator(".row.related")).toContainText(["store i32 1"]);
});

test("congruent values share a colour, as newgvn finds them", async ({ playground }) => {
  await playground.open({ ...example("congruence.ll"), passes: "newgvn,adce" });
  const colour = (text) => line(playground.result, text).evaluate(colourOf);
  const [i, j, next, more] = await Promise.all(["%i = ", "%j = ", "%i.next = ", "%more = "].map(colour));
  expect([i === j, i === next, more]).toEqual([true, false, ""]);
  await expect(line(playground.result, "apart:")).toContainText("never entered");
  await playground.choose("adce");
  await expect(marked(playground.result, "grouped")).toHaveCount(0);
});

test("SIL is diffed, and its lifetimes run down the gutter", async ({ page, playground }) => {
  await playground.open({ ...example("ownership.sil"), passes: "mem2reg", step: 0 });
  await expect(line(playground.result, "end_borrow")).toContainText("ends %4");
  const drawing = () =>
    page.locator("#code .bars").evaluateAll((rows) => {
      const signs = { start: "o", through: "|", end: "x" };
      return rows.map((row) => [...row.children].map((bar) => signs[bar.classList[0]] ?? ".").join("")).join(" ");
    });
  await expect
    .poll(drawing)
    .toBe(
      ".... oo.. ||o. |||o |||| |||| |||x |||. .... |||. |x|. x.|. ..|. .... |||. x||. .x|. ..|. .... ..|. o.|. |.x. x... ....",
    );
  await page.locator('#code .bars .start[title="%4: guaranteed"]').hover();
  await expect(marked(playground.input, "related")).toHaveText([/end_borrow/]);
  await playground.choose("Diff");
  await playground.choose("mem2reg");
  await expect(marked(playground.result, "added")).toHaveText([/br bb3\(%0/, /br bb3\(%1/, /^bb3\(/, /return/]);
});

test("pool heuristics stand side by side", async ({ page, playground }) => {
  await playground.open({ ...example("dsgraph.ll"), passes: "poolalloc" });
  const pools = () =>
    playground.graphs.evaluateAll((graphs) =>
      graphs.map((graph) => `${graph.firstChild.textContent} ${graph.querySelectorAll(".node.grouped").length}`),
    );
  expect(await pools()).toEqual(["AllButUnreachableFromMemory 2", "AllNodes 3", "CyclicNodes 1"]);
  await line(playground.input, "%cell = ").hover();
  await expect(playground.graphs.locator(".row.lit text")).toHaveText(["%cell", "%cell", "%cell"]);
  await page.getByRole("checkbox", { name: "AllNodes" }).uncheck();
  await playground.settle();
  await page.getByRole("checkbox", { name: "NoNodes" }).check();
  await expect.poll(pools).toEqual(["AllButUnreachableFromMemory 2", "CyclicNodes 1", "NoNodes 0"]);
});

function readSvg(text) {
  const { documentElement } = new DOMParser().parseFromString(text, "image/svg+xml");
  const tags = new Set([...documentElement.querySelectorAll("*")].map((element) => element.localName));
  const foreign = [...tags].filter((tag) => !/^(?:g|rect|path|circle|text|tspan|title)$/.test(tag));
  return { text: documentElement.textContent, foreign };
}

test("HTML in names stays text in every view, and in saved SVG", async ({ page, playground }) => {
  await playground.open({ source: samples.marked, passes: "mem2reg" });
  await expect(playground.reasons).toContainText(samples.markup);
  await eachView(playground, "llvm", async () => {
    await line(playground.result, "define").click();
    await expect(playground.result).toContainText(samples.markup);
    await expect(page.locator("main :is(img, script)[src=x], main script")).toHaveCount(0);
    if ((await playground.graphs.count()) === 0) return;
    const saved = await page.evaluate(readSvg, await playground.download("Save as SVG"));
    expect(saved).toEqual({ text: expect.stringContaining("<img src=x"), foreign: [] });
  });
  await playground.type(samples.marked.replace('ptr %"value', 'ptr %"missing'));
  await expect(playground.problems).toContainText("<img src=x");
  await playground.passes.fill("<img src=x>");
  await expect(page.getByRole("alert")).toContainText("<img src=x>");
});

test("HTML in a SIL string stays text in every view", async ({ page, playground }) => {
  const literal = `  %99 = string_literal utf8 "${samples.markup}"\n  end_borrow`;
  await playground.open({ source: example("ownership.sil").source.replace("  end_borrow", literal), step: 0 });
  await eachView(playground, "sil", async () => {
    await expect(playground.result).toContainText(samples.markup);
    await expect(page.locator("main :is(img, script)[src=x], main script")).toHaveCount(0);
  });
});

for (const [colorScheme, width] of [
  ["light", 360],
  ["dark", 1440],
]) {
  test(`every view is accessible in ${colorScheme} at ${width} pixels`, async ({ page, playground }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    const check = async () => {
      await expectAccessible(page, "#about-view, #stage");
      await expectNoSidewaysScroll(page);
    };
    await playground.open({ ...example("ownership.sil"), step: 0 });
    await line(playground.result, "begin_borrow").click();
    await expectAccessible(page);
    await playground.open({ source: example("cfg.ll").source, passes: "sroa,newgvn", step: 2 });
    await line(playground.input, "%again = ").click();
    await eachView(playground, "llvm", check);
    await playground.type(samples.broken);
    await expect(playground.problems).toContainText("stoer");
    await expectAccessible(page);
    await playground.press("Examples");
    await expectAccessible(page, "#gallery");
  });
}

test("the keyboard alone reaches a view, a line and its reason", async ({ page, playground }) => {
  await playground.open({ source: samples.slot(), passes: "mem2reg" });
  const tabTo = async (target) => {
    for (let tabs = 0; tabs < 30 && !(await target.evaluate((e) => e.matches(":focus"))); tabs++) {
      await page.keyboard.press("Tab");
    }
    await expect(target).toBeFocused();
  };
  await tabTo(playground.result);
  for (let i = 0; i < 3; i++) await page.keyboard.press("ArrowDown");
  await expect(page.locator("#reasons-subject")).toContainText("%value = load");
  await tabTo(page.getByRole("radio", { name: "Diff" }));
  await page.keyboard.press("ArrowRight");
  await expect(playground.result).not.toContainText("load");
  await page.keyboard.press("ArrowRight");
  await playground.settle();
  await tabTo(playground.graphs.getByRole("img"));
});

test("the chosen theme outlasts the page", async ({ page, playground }) => {
  await playground.open();
  await playground.press("Switch between light and dark");
  await page.getByRole("link", { name: "Manual", exact: true }).click();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
