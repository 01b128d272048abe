// A read-only pane of rows: a diff, the output, or a function with a view's notes.
import { Compartment, EditorState, type Extension, Text } from "@codemirror/state";
import { EditorView, GutterMarker, gutter } from "@codemirror/view";
import { html } from "../../js/src/dom.js";
import { Pane } from "./pane.js";
import type { Row } from "./rows.js";

/** The line of the input that a row came from, and how it changed. */
class Origin extends GutterMarker {
  readonly #row: Row;
  override readonly elementClass: string;

  constructor(row: Row) {
    super();
    this.#row = row;
    this.elementClass = row.mark ?? "";
  }

  override eq(other: Origin): boolean {
    const [a, b] = [this.#row, other.#row];
    return a.input === b.input && a.mark === b.mark && a.change === b.change;
  }

  override toDOM(): Node {
    const { input, mark, change } = this.#row;
    const sign = change === "moved" ? "↕" : mark === "added" ? "+" : mark === "removed" ? "−" : "";
    return html("span", { class: "origin" }, html("span", {}, input ? String(input) : ""), html("b", {}, sign));
  }
}

export class ListingPane extends Pane {
  readonly #extras = new Compartment();
  #rows: Row[] = [];
  /** Asking the element would lay out the page. */
  #scrollTop = 0;

  constructor(host: HTMLElement, label: string) {
    super(host, label);
    const origins = gutter({
      class: "origins",
      lineMarker: (view, { from }) => {
        const row = this.rowAt(view.state.doc.lineAt(from).number);
        return row ? new Origin(row) : null;
      },
      lineMarkerChange: (update) => update.transactions.some((transaction) => transaction.reconfigured),
    });
    this.view.scrollDOM.addEventListener("scroll", () => {
      this.#scrollTop = this.view.scrollDOM.scrollTop;
    });
    const noKeyboard = EditorView.contentAttributes.of({ inputmode: "none" });
    this.reset("", [EditorState.readOnly.of(true), noKeyboard, origins, this.#extras.of([])]);
  }

  /** Replaces only the lines that differ, and keeps the scroll position, so that the reader is not moved. */
  show(rows: Row[], extras: Extension = []): void {
    const { doc, selection } = this.view.state;
    const old = this.#rows;
    this.#rows = rows;
    if (rows.length + old.length === 0) return;
    const shared = Math.min(rows.length, old.length) - 1;
    let [head, tail] = [0, 0];
    while (head < shared && rows[head]?.text === old[head]?.text) head++;
    while (head + tail < shared && rows.at(-1 - tail)?.text === old.at(-1 - tail)?.text) tail++;
    const insert = Text.of(rows.length > 0 ? rows.slice(head, rows.length - tail).map((row) => row.text) : [""]);
    const changes = this.view.state.changes({
      from: doc.line(head + 1).from,
      to: doc.line(doc.lines - tail).to,
      insert,
    });
    const text = changes.apply(doc);
    const anchor = text.line(Math.min(doc.lineAt(selection.main.head).number, text.lines)).from;
    const scrollTop = this.#scrollTop;
    this.view.dispatch({ changes, selection: { anchor }, effects: this.#extras.reconfigure(extras) });
    if (scrollTop > 0) this.view.scrollDOM.scrollTop = scrollTop;
  }

  /** Scrolls to the first row that passes a test, unless some such row is in sight. */
  revealAny(test: (row: Row) => unknown, where?: "top"): void {
    const { state, scrollDOM } = this.view;
    const lineAt = (height: number) => state.doc.lineAt(this.view.lineBlockAtHeight(height).from).number;
    const inSight = this.#rows.slice(lineAt(scrollDOM.scrollTop), lineAt(scrollDOM.scrollTop + scrollDOM.clientHeight));
    if (!inSight.some(test)) this.reveal(this.#rows.findIndex(test) + 1, where);
  }

  protected rowAt(line: number): Row | undefined {
    return this.#rows[line - 1];
  }

  protected lineOf(value: number): number {
    return this.#rows.findIndex((row) => row.value === value) + 1;
  }
}
