import { expect, test } from "./browser.js";
import { line, marked } from "./playground.js";
import { read, slot } from "./samples.js";

const source = `define i32 @numbered(i32 %0) {
  %2 = alloca i32
  store i32 %0, ptr %2
  %3 = mul i32 %0, 3
  %4 = add i32 %0, 1
  %5 = shl i32 %4, 2
  ret i32 %5
}
${slot(7, "other")}`;
const passes = "mem2reg,verify,adce";

test("keys step through the passes, and renumbering is no change", async ({ page, playground }) => {
  await playground.open({ source, passes });
  await expect(playground.steps).toHaveText(["Input", "mem2reg", "verify", "adce", "All passes"]);
  await page.keyboard.press("]");
  await expect(playground.step).toHaveText("Input");
  await page.keyboard.press("]");
  await expect(marked(playground.result, "removed")).toHaveText([/alloca/, /store/]);
  await expect(marked(playground.result, "added")).toHaveCount(0);
  await expect(line(playground.result, "shl")).toHaveText("%4 = shl i32 %3, 2");
  await expect(page.locator("#counts")).toContainText("instructions 6 → 4");
  await page.getByRole("checkbox", { name: "Hide unchanged" }).check();
  await expect(playground.steps).toHaveText(["Input", "mem2reg", "adce", "All passes"]);
  await page.getByRole("radio", { name: "mem2reg" }).press("ArrowRight");
  await expect(marked(playground.result, "removed")).toHaveText([/mul/]);
  await expect(page.getByRole("radio", { name: "adce" })).toBeFocused();
  await page.getByRole("checkbox", { name: "Side by side" }).check();
  await expect(marked(page.getByRole("textbox", { name: "Before the step" }), "removed")).toHaveText([/mul/]);
  await expect(playground.result).not.toContainText("mul");
});

test("the pipeline is edited as text, from the menu and step by step", async ({ page, playground }) => {
  await playground.open({ source, passes });
  await playground.passes.fill("mem2rag");
  await expect(page.getByRole("alert")).toContainText("mem2reg");
  await playground.passes.fill("mem2reg");
  await expect(page.getByRole("alert")).toBeHidden();
  await page.getByRole("combobox", { name: "Add a pass" }).selectOption("adce");
  await playground.choose("adce");
  await playground.press("Run earlier");
  await expect(playground.passes).toHaveValue("adce,mem2reg");
  await playground.settle();
  await playground.press("Remove");
  await expect(playground.steps).toHaveText(["Input", "mem2reg", "All passes"]);
});

test("a function is chosen in the picker, or by a click in its text", async ({ page, playground }) => {
  await playground.open({ source, passes });
  const picker = page.getByRole("combobox", { name: "Function" });
  await picker.selectOption("other");
  await expect(playground.result).toContainText("ret i32 7");
  await line(playground.input, "shl").click();
  await expect(picker).toHaveValue("numbered");
  await expect(marked(playground.result, "lit")).toHaveText([/shl/]);
});

test("debug information can be hidden", async ({ page, playground }) => {
  await playground.open({ source: read("inputs/debug.ll"), passes: "mem2reg" });
  await expect(playground.result).toContainText("#dbg_value");
  await page.getByRole("checkbox", { name: "Hide debug info" }).check();
  await expect(playground.result).not.toContainText("dbg");
  await expect(marked(playground.result, "added")).toHaveText("ret i32 %x");
  await playground.choose("Output");
  await expect(playground.result).not.toContainText("!DI");
});

test("a load that a call may clobber points at the call", async ({ playground }) => {
  const source = `declare void @g()
define i32 @f(ptr %p) {
  store i32 1, ptr %p
  call void @g()
  %kept = load i32, ptr %p
  ret i32 %kept
}`;
  await playground.open({ source, passes: "newgvn" });
  await line(playground.result, "load").click();
  await expect(playground.reasons).toContainText("newgvn missed");
  await expect(marked(playground.result, "related")).toHaveText(["call void @g()"]);
});

test("a selected load says why it went, or what kept it", async ({ playground }) => {
  const escaping = slot().replace("  %value", "  call void @keep(ptr %slot)\n  %value");
  await playground.open({ source: slot(), passes: "mem2reg" });
  await line(playground.result, "load").click();
  await expect(playground.reasons.getByRole("listitem")).toHaveText([/^mem2reg.*%value with 7/]);
  await playground.type(`${escaping}\ndeclare void @keep(ptr)`);
  await line(playground.result, "@keep").waitFor();
  await line(playground.input, "load").click();
  await expect(playground.reasons).toContainText("mem2reg missed");
  await playground.press("line 4");
  await expect(marked(playground.input, "lit")).toHaveText([/@keep/]);
});
