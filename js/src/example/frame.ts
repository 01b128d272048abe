// What an example looks like: an editable pane, a result, and a line that gives reasons.
import { button, fill, html, styleSheet } from "../dom.js";
import tokenStyles from "../listing/tokens.css";
import { colour } from "../listing/tokens.js";
import styles from "./element.css";
import type { Outcome } from "./outcome.js";

let sheets: CSSStyleSheet[] | undefined;

export class Frame {
  readonly editor = html("textarea", {
    "aria-label": "IR before the passes, editable",
    rows: 1,
    cols: 1,
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    autocorrect: "off",
  });
  readonly link = html("a", { target: "_blank", hidden: true }, "Open in playground");
  readonly passes = html("span");
  readonly #reset: HTMLButtonElement;
  readonly #before = html("div", { class: "code", "aria-hidden": "true" });
  readonly #after = html("div", { class: "code", part: "output" });
  readonly #status = html("div", { class: "foot", part: "status", role: "status" });
  #outcome: Outcome | undefined;

  constructor(root: ShadowRoot, reset: () => void) {
    this.#reset = button("Reset", reset, { hidden: true });
    const pane = (bar: (Node | string)[], scroller: HTMLElement) =>
      html("div", { class: "pane" }, html("div", { class: "bar", part: "bar" }, ...bar), scroller);
    const result = { class: "scroller", tabindex: 0, role: "group", "aria-label": "IR after the passes" };
    const panes = [
      pane(
        [html("b", {}, "Before"), html("span", {}, "editable"), this.#reset],
        html("div", { class: "scroller" }, this.#before, this.editor),
      ),
      pane([html("b", {}, "After"), this.passes, this.link], html("div", result, this.#after)),
    ];
    sheets ??= [tokenStyles, styles].map(styleSheet);
    root.adoptedStyleSheets = sheets;
    root.append(html("div", { class: "panes" }, ...panes), this.#status);
    this.#followPointer();
  }

  /** Draws the editor's text. The marks on it are gone until the next outcome. */
  showSource(edited: boolean): void {
    this.#outcome = undefined;
    this.#reset.hidden = !edited;
    draw(this.#before, this.editor.value, () => undefined);
  }

  showOutcome(outcome: Outcome): void {
    this.#outcome = outcome;
    draw(this.#before, this.editor.value, (line) => outcome.before[line]);
    draw(this.#after, outcome.output, (line) => outcome.after[line]?.[0]);
    this.#after.classList.remove("stale");
    this.#point(0);
  }

  showMessage(message: string): void {
    this.#status.replaceChildren(message);
  }

  showError(message: string, line = 0): void {
    this.#outcome = undefined;
    draw(this.#before, this.editor.value, (other) => (other === line ? "error" : undefined));
    this.#after.classList.add("stale");
    this.#status.replaceChildren(html("span", { class: "error" }, line ? `Line ${line}: ${message}` : message));
  }

  #followPointer(): void {
    const lineAt = (code: HTMLElement, { clientY }: PointerEvent) =>
      [...code.children].findIndex((line) => line.getBoundingClientRect().bottom > clientY) + 1;
    const atCaret = () => this.#point(this.editor.value.slice(0, this.editor.selectionStart).split("\n").length);
    this.editor.onkeyup = this.editor.onclick = atCaret;
    this.editor.onpointermove = (event) => this.#point(lineAt(this.#before, event));
    this.#after.onpointermove = this.#after.onpointerdown = (event) =>
      this.#point(this.#outcome?.after[lineAt(this.#after, event)]?.[1] ?? 0);
    this.editor.onblur = () => this.#point(0);
    this.editor.onpointerleave = this.#after.onpointerleave = ({ pointerType }) => {
      if (pointerType === "mouse") this.#point(0);
    };
  }

  /** Lights a line of the input and what became of it, and says why. */
  #point(line: number): void {
    if (!this.#outcome) return;
    const { after, reasons, summary } = this.#outcome;
    for (const [i, row] of [...this.#before.children].entries()) row.classList.toggle("lit", i + 1 === line);
    for (const [i, row] of [...this.#after.children].entries()) {
      row.classList.toggle("lit", line > 0 && after[i + 1]?.[1] === line);
    }
    const here = reasons.filter((reason) => reason.line === line);
    const shown = here.length > 0 ? here : reasons.filter(({ kind }) => kind === "warning");
    const text = shown.map((reason) => `Line ${reason.line}: ${reason.message}`).join(" · ") || summary;
    if (this.#status.textContent !== text) this.showMessage(text);
  }
}

function draw(code: HTMLElement, text: string, markOf: (line: number) => string | undefined): void {
  const lines = text.split("\n").map((line, i) => {
    const pieces = colour(line).map(({ kind, text }) => (kind ? html("span", { class: kind }, text) : text));
    return fill(html("div"), { class: `line ${markOf(i + 1) ?? ""}` }, pieces);
  });
  code.replaceChildren();
  for (const line of lines) code.append(line);
}
