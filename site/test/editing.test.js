import { expect, test } from "./browser.js";
import { line, marked, unpack } from "./playground.js";
import { broken, read, slot } from "./samples.js";

test("a first visit shows an example, and results follow the typing", async ({ page, playground }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await playground.open();
  await expect(marked(playground.result, "added").first()).toContainText("phi");
  await playground.type(slot(41));
  await expect(marked(playground.result, "added")).toHaveText(["ret i32 41"]);
  await expect(playground.input.locator(".opcode")).toHaveText(["define", "alloca", "store", "load", "ret"]);
  await playground.choose("Output");
  expect(await playground.download("Save")).toBe("define i32 @f() {\n  ret i32 41\n}\n");
  expect(fetched.filter((url) => !url.startsWith(playground.url) || /graphs|layout/.test(url))).toEqual([]);
});

test("an error is underlined in place, until it is mended", async ({ page, playground }) => {
  await playground.open({ source: slot() });
  await playground.type(broken.replace("  stoer", '  %"😀é" = stoer'));
  await expect(playground.input.locator(".cm-lintRange-error")).toHaveText("stoer");
  await expect(playground.problems).toContainText("3:11");
  await expect(page.locator("#obstacle")).toContainText("the input has an error");
  await playground.input.press("ControlOrMeta+z");
  await expect(playground.problems).toBeEmpty();
  await expect(page.locator("#obstacle")).toBeHidden();
});

test("a link to bad IR can still be edited", async ({ playground }) => {
  await playground.open({ source: broken });
  await expect(playground.problems).toContainText("stoer");
  await playground.type("");
  await playground.type(slot(5));
  await expect(playground.result).toContainText("ret i32 5");
});

test("one click ignores optnone", async ({ page, playground }) => {
  await playground.open({ source: slot().replace("()", "() noinline optnone") });
  await expect(marked(playground.result, "removed")).toHaveCount(0);
  await playground.press("Ignore optnone");
  await expect(playground.result).toContainText("ret i32 7");
  await page.getByRole("checkbox", { name: "Ignore optnone" }).uncheck();
  await expect(playground.result).not.toContainText("ret i32 7");
});

test("files are opened or dropped, and bitcode is explained", async ({ page, playground }) => {
  await playground.open({ source: slot() });
  await playground.upload("windows.ll", `\ufeff${slot(11).replaceAll("\n", "\r\n")}`);
  await expect(playground.result).toContainText("ret i32 11");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "dropped.ll"));
    return transfer;
  }, slot(12));
  await playground.input.dispatchEvent("drop", { dataTransfer });
  await expect(playground.result).toContainText("ret i32 12");
  await playground.upload("program.bc", [0x42, 0x43, 0xc0, 0xde, 0, 0]);
  await expect(playground.notices).toContainText(/program.bc was not opened: .*llvm-dis/);
  await expect(line(playground.input, "store i32 12")).toBeVisible();
});

test("a large module shows progress, can be cancelled, and is traced function by function", async ({
  page,
  playground,
}) => {
  await playground.open({ source: slot() });
  const sum = read("../../examples/sum.ll");
  const functions = Array.from({ length: 5000 }, (_, i) => sum.replace("@sum", `@f${i}`));
  await playground.upload("large.ll", [slot(1, "first"), ...functions, slot(2, "last")].join("\n"));
  await expect(playground.result).toContainText("ret i32 1");
  // The longest pipeline takes many seconds.
  await playground.passes.fill(Array(128).fill("adce,simplifycfg").join());
  await expect(page.locator("#progress-text")).toHaveText(/^\d+ of 5002 functions/);
  await playground.press("Cancel");
  await expect(page.locator("#obstacle")).toContainText("Cancelled");
  await playground.passes.fill("mem2reg");
  await page.getByRole("combobox", { name: "Function" }).selectOption("last");
  await expect(marked(playground.result, "added")).toHaveText(["ret i32 2"]);
  await expect.poll(async () => unpack(`#${await playground.stored()}`).function).toBe("last");
  await playground.reload();
  await expect(marked(playground.result, "added")).toHaveText(["ret i32 2"]);
});
