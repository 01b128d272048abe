import { expect, test } from "./browser.js";
import { startHost } from "./host.js";
import { Playground, pack, unpack } from "./playground.js";
import { read, slot } from "./samples.js";

/** Readers hold links and drafts like these. The file is never changed; a new version gets a new one. */
const version1 = JSON.parse(read("testdata/version-1.json"));

async function startDraft(playground, number) {
  await playground.open();
  await playground.type(slot(number));
  await expect(playground.result).toContainText(`ret i32 ${number}`);
  return playground.stored();
}

async function store({ page, url }, key, text) {
  await page.goto(`${url}docs/index.html`);
  await page.evaluate((entry) => localStorage.setItem(...entry), [key, text]);
}

async function expectFixture(playground) {
  const { page } = playground;
  await expect(playground.input).toContainText("; Größe 😀");
  await expect(playground.passes).toHaveValue("verify,mem2reg,adce");
  await expect(playground.step).toHaveText("mem2reg");
  await expect(playground.graphs).toContainText("ret i32 2");
  await expect(page.locator("#dialect")).toHaveValue("llvm");
  await expect(page.locator("[type=checkbox]:checked")).toHaveCount(4);
}

test("links of version 1 open", async ({ playground }) => {
  await playground.open(version1.link);
  await expectFixture(playground);
  await playground.open(version1.comparingLink);
  await expect(playground.graphs.locator("figcaption")).toHaveText(["CyclicNodes", "NoNodes"]);
  await playground.open(version1.shortestLink);
  await expect(playground.result).toContainText("@least");
  await expect(playground.step).toHaveText("All passes");
});

test("drafts of version 1 open", async ({ page, playground }) => {
  await store(playground, "optlet.shelf", version1.shelf);
  for (const draft of [version1.draft, version1.packedDraft]) {
    await store(playground, "optlet.draft", draft);
    await playground.open();
    await expectFixture(playground);
  }
  await playground.press("Examples");
  await expect(page.locator("#shelf button")).toHaveText([/@plain/, /@packed/]);
});

test("a shared link opens the same state, and leaves the other's draft", async ({ context, page, playground }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await startDraft(playground, 21);
  await playground.choose("Output");
  await playground.press("Share");
  await expect(playground.notices).toContainText("The link is copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(unpack(link)).toEqual({ source: slot(21), view: "output" });

  await store(playground, "optlet.draft", version1.draft);
  await page.goto(link);
  await expect(playground.result).toHaveText("define i32 @f() { ret i32 21}");
  await playground.choose("Diff");
  expect(await playground.stored()).toBe(version1.draft);
  await playground.press("Back to my draft");
  await expectFixture(playground);
});

test("a draft survives a reload, even at once after a key", async ({ playground }) => {
  await startDraft(playground, 31);
  await playground.type(slot(32));
  await playground.reload();
  await expect(playground.result).toContainText("ret i32 32");
});

test("a draft that a link or another tab displaces can be had back", async ({ context, page, playground }) => {
  await startDraft(playground, 41);
  const other = new Playground(await context.newPage(), playground.url);
  await other.open({ source: slot() });
  await other.type(slot(42, "linked"));
  await expect(other.notices).toContainText("This is now your draft");
  await playground.type(slot(43));
  await expect(playground.notices).toContainText("This is now your draft");
  await playground.press("Examples");
  await expect(page.locator("#shelf button")).toHaveText([/@linked/, /@f/]);
  await page.locator("#shelf button").last().click();
  await expect(playground.result).toContainText("ret i32 41");
});

test("a damaged link gives a message, and leaves the draft alone", async ({ playground }) => {
  const draft = await startDraft(playground, 51);
  for (const [fragment, message] of [
    [version1.link.slice(0, -3), "is damaged"],
    [version1.link.replace("v1", "v2"), "comes from a later release"],
    [version1.link.replace(/(?<=^.{40})./, "_"), "is damaged"],
    [pack({ source: " ".repeat(65 << 20) }), "holds more than 64 MB"],
    [pack({ source: slot(), step: "two" }), "is damaged"],
    [pack(null), "is damaged"],
    ["%E0%A4%A", "is damaged"],
  ]) {
    await playground.press("Share");
    await expect(playground.notices).toContainText("The link is");
    await playground.open(fragment);
    await expect(playground.notices).toContainText(`This link ${message}`);
    await expect(playground.result).toContainText("ret i32 51");
    expect(await playground.stored()).toBe(draft);
  }
});

test("a draft of a later release is not lost", async ({ playground }) => {
  const later = JSON.stringify({ version: 2, files: [] });
  await store(playground, "optlet.draft", later);
  await startDraft(playground, 61);
  await expect(playground.notices).toContainText("Your draft comes from a later release");
  expect(JSON.parse(await playground.stored("optlet.shelf"))).toEqual([later]);
});

test("a draft that cannot be stored is announced, and the page asks before it closes", async ({ page, playground }) => {
  await store(playground, "ballast", "x".repeat(5_150_000));
  await playground.open();
  await playground.input.click();
  await playground.upload("wide.ll", `${slot(81)}${"\n; filler".repeat(20_000)}`);
  await expect(playground.notices).toContainText("would not store this draft");
  await expect(playground.result).toContainText("ret i32 81");
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(dialog.type()).toBe("beforeunload");
});

test.describe("after one visit", () => {
  test.use({ serviceWorkers: "allow" });

  test("everything works with the server gone", async ({ page }) => {
    const host = await startHost("site/dist");
    const playground = new Playground(page, host.url);
    try {
      await startDraft(playground, 71);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
    } finally {
      host.stop();
    }
    await playground.reload();
    await playground.choose("CFG");
    await expect(playground.graphs).toContainText("ret i32 71");
    await page.goto(`${host.url}docs/embedding.html`);
    await page.getByRole("textbox").fill(slot(72));
    await expect(page.locator("optlet-example")).toContainText("ret i32 72");
  });
});
