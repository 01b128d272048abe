// The pane in which the input is edited.
import { defaultKeymap, history, historyKeymap, insertNewlineKeepIndent } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { button, html } from "../../js/src/dom.js";
import type { Diagnostic } from "../../js/src/wire.js";
import { tokensOf } from "./decorations.js";
import { type Action, part } from "./page.js";
import { Pane } from "./pane.js";
import type { Row } from "./rows.js";
import type { Trace } from "./trace.js";

/** Milliseconds from the last key to the run. */
const debounce = 120;

export class Editor extends Pane {
  readonly #onEdit: (source: string) => void;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #trace: Trace | undefined;
  #rows = new Map<number, Row>();

  constructor(onEdit: (source: string) => void) {
    super(part("editor"), "Input IR");
    this.#onEdit = onEdit;
  }

  /** Whether the text has edits that have not been reported yet. Results do not fit it then. */
  get pending(): boolean {
    return this.#timer !== undefined;
  }

  load(source: string): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#rows.clear();
    this.reset(source, [
      lineNumbers(),
      history(),
      highlightSpecialChars(),
      placeholder("Type or paste LLVM IR or SIL, or drop a file here."),
      keymap.of([{ key: "Enter", run: insertNewlineKeepIndent }, ...defaultKeymap, ...historyKeymap]),
      EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
      EditorView.updateListener.of(({ docChanged }) => {
        if (!docChanged) return;
        this.#rows.clear();
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.flush(), debounce);
      }),
    ]);
  }

  /** Reports any edit at once. */
  flush(): void {
    if (!this.pending) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#onEdit(this.view.state.doc.toString());
  }

  /** Links the lines of a function to their values. */
  link(trace: Trace | undefined): void {
    this.#trace = trace;
    this.#rows.clear();
    const stage = this.pending ? undefined : trace?.stage(0);
    const lines = stage?.lines.filter((line) => line.input) ?? [];
    const [first, last] = [lines[0]?.input ?? 0, lines.at(-1)?.input ?? -1];
    for (let input = first - 1; stage && input <= last; input++) {
      this.#rows.set(input, { text: "", value: 0, input, names: stage.names });
    }
    for (const { value, input } of lines) Object.assign(this.#rows.get(input) ?? {}, { value });
    for (const { value, input } of [...new Set(trace?.stages)].flatMap((later) => later.lines)) {
      const row = this.#rows.get(input);
      if (row && value !== row.value) row.offspring = (row.offspring ?? new Set()).add(value);
    }
    this.redraw();
  }

  revealFunction(): void {
    const [first = 0] = this.#rows.keys();
    this.reveal(first, "top");
  }

  /** Underlines diagnostics, and lists them below the editor, each with its remedy if there is one. */
  diagnose(diagnostics: Diagnostic[], remedy: (diagnostic: Diagnostic) => Action | undefined): void {
    if (this.pending || diagnostics.length + part("problems").childElementCount === 0) return;
    const placed = diagnostics.map((diagnostic) => ({ ...diagnostic, ...this.#extent(diagnostic) }));
    this.view.dispatch(setDiagnostics(this.view.state, placed));
    const items = placed.map((diagnostic) => {
      const { severity, line, column, message, from } = diagnostic;
      const jump = () => {
        this.view.dispatch({ selection: { anchor: Math.min(from, this.view.state.doc.length) }, scrollIntoView: true });
        this.view.focus();
      };
      const action = remedy(diagnostic);
      const place = button(`${line}:${column}`, jump, { class: "place" });
      return html("div", { class: severity }, place, html("span", {}, message), action && button(...action));
    });
    part("problems").replaceChildren(...items);
  }

  #extent({ line: number, column }: Diagnostic): { from: number; to: number } {
    const { doc } = this.view.state;
    const line = doc.line(Math.min(Math.max(number, 1), doc.lines));
    const offset = [...line.text.slice(0, 2 * column)].slice(0, Math.max(column - 1, 0)).join("").length;
    const [token] = tokensOf(line.text.slice(offset));
    return { from: line.from + offset, to: line.from + offset + (token ? token.from + token.text.length : 0) };
  }

  protected rowAt(line: number): Row | undefined {
    return this.#rows.get(line);
  }

  protected lineOf(value: number): number {
    return this.#trace?.firstLineOf(value)?.input ?? 0;
  }
}

/** Left to itself, Chromium joins the selection's lines with inline styles, which a strict policy reports. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}
