import { expect, expectAccessible, expectNoSidewaysScroll, test } from "./browser.js";

test("every example in the gallery opens, is explained, and shows something", async ({ page, playground }) => {
  await playground.open();
  const examples = await page.locator("#gallery .example").all();
  expect(examples.length).toBeGreaterThanOrEqual(await page.locator(".cards li").count());
  for (const example of examples) {
    await playground.press("Examples");
    const [name, about] = [await example.locator("code").textContent(), await example.getAttribute("data-about")];
    await example.click();
    await expect(playground.notices).toContainText(about);
    await expect(playground.input).toContainText(name);
    await playground.settle();
    await expect(playground.problems).toBeEmpty();
    await expect(playground.result.locator(".added, .removed, .note").or(playground.graphs).first()).toBeVisible();
  }
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test(`the manual is accessible in ${colorScheme} at ${width} pixels`, async ({ page, site }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    for (const name of ["index", "embedding", "passes/adce"]) {
      await page.goto(`${site.url}docs/${name}.html`);
      await expectAccessible(page);
      await expectNoSidewaysScroll(page);
    }
    await page.getByRole("link", { name: "Open in playground" }).first().waitFor();
  });
}

test.describe("with JavaScript off", () => {
  test.use({ javaScriptEnabled: false });

  test("the manual shows its results, and the playground says what it needs", async ({ page, site }) => {
    await page.goto(site.url);
    await expect(page.locator("noscript p")).toBeVisible();
    await page.getByRole("link", { name: "Manual", exact: true }).click();
    await page.getByRole("link", { name: "Live examples in your pages" }).first().click();
    await expect(page.locator("optlet-example pre").last()).toContainText("%sum = add i32 %x, %x");
  });
});
