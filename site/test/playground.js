// Drives the playground as a reader does.
import { readFile } from "node:fs/promises";
import { deflateSync, inflateSync } from "node:zlib";
import { expect } from "@playwright/test";

/** These two follow docs/playground.md, and share no code with the playground. */
export const pack = (state) => `v1.${deflateSync(JSON.stringify(state)).toString("base64url")}`;
export const unpack = (url) => JSON.parse(inflateSync(Buffer.from(url.split("#v1.")[1], "base64url")));

export class Playground {
  constructor(page, url) {
    this.page = page;
    this.url = url;
    this.input = page.getByRole("textbox", { name: "Input IR" });
    this.result = page.getByRole("textbox", { name: "Result" });
    this.passes = page.getByRole("textbox", { name: "Passes" });
    this.steps = page.locator("#steps label span");
    this.step = page.locator("#steps label:has(:checked) span");
    this.reasons = page.getByRole("list", { name: "Reasons" });
    this.notices = page.locator("#notices");
    this.problems = page.locator("#problems");
    this.graphs = page.locator(".graph:visible");
  }

  /** Opens a state or a fragment, or else the draft. */
  async open(link) {
    await this.page.goto(link ? `${this.url}#${typeof link === "string" ? link : pack(link)}` : this.url);
    await this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  settle() {
    return expect(this.page.locator("#result")).toHaveAttribute("aria-busy", "false");
  }

  async type(source) {
    await this.input.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(source);
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).first().click();
  }

  /** Chooses a view or a step. */
  async choose(name) {
    await this.page
      .getByRole("radio", { name: new RegExp(`^${name}`) })
      .first()
      .check();
    await this.settle();
  }

  upload(name, content) {
    return this.page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  async download(button) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFile(await file.path(), "utf8");
  }

  stored(key = "optlet.draft") {
    return this.page.evaluate((key) => localStorage.getItem(key), key);
  }
}

/** The lines of a pane that have a text, or a class such as "removed" or "lit". */
export const line = (pane, hasText) => pane.locator(".cm-line", { hasText });
export const marked = (pane, mark) => pane.locator(`.cm-line.${mark}`);
