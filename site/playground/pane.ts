// A CodeMirror view whose lines are linked to values. The editor and the listings build on it.
import { standardKeymap } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { drawSelection, EditorView, keymap, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { styleSheet } from "../../js/src/dom.js";
import { functionNamed, nameOf } from "../../js/src/listing/lines.js";
import tokenStyles from "../../js/src/listing/tokens.css";
import groupStyles from "../styles/groups.css";
import paneStyles from "../styles/pane.css";
import { decorate, tokensOf } from "./decorations.js";
import { pointer, type Target } from "./pointer.js";
import type { Row } from "./rows.js";

const sheets = [tokenStyles, groupStyles, paneStyles].map(styleSheet);

export abstract class Pane {
  /** Called when the reader selects a line of another function than the one that is shown. */
  static onOtherFunction: (name: string) => void = () => {};

  readonly view: EditorView;
  readonly #label: string;
  #redraw: Promise<void> | undefined;

  constructor(host: HTMLElement, label: string) {
    // In a shadow root CodeMirror adopts its styles, which a strict content security policy allows.
    const root = host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = sheets;
    this.#label = label;
    this.view = new EditorView({ root, parent: root });
    pointer.onMove(() => this.redraw());
    pointer.onSelect((origin) => origin !== this && this.revealSelection());
  }

  protected abstract rowAt(line: number): Row | undefined;

  /** The line that shows a value, or zero. */
  protected abstract lineOf(value: number): number;

  protected reset(doc: string | Text, extensions: Extension): void {
    const draw = (view: EditorView) => decorate(view, (line) => this.rowAt(line));
    const painter = (view: EditorView) => ({
      decorations: draw(view),
      update({ viewportChanged, transactions }: ViewUpdate) {
        if (viewportChanged || transactions.length > 0) this.decorations = draw(view);
      },
    });
    const shared = [
      ViewPlugin.define(painter, { decorations: (plugin) => plugin.decorations }),
      drawSelection(),
      search({ top: true }),
      keymap.of([...standardKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": this.#label, tabindex: "0" }),
      EditorView.updateListener.of((update) => this.#follow(update)),
      EditorView.domEventHandlers({
        mousemove: (event) => void (event.buttons || pointer.hover(this.#targetUnder(event))),
        mouseleave: () => pointer.hover(undefined),
      }),
    ];
    this.view.setState(EditorState.create({ doc, extensions: [extensions, shared] }));
  }

  /** Each update of a view makes the browser lay out the page, so requests share one. */
  redraw(): void {
    this.#redraw ??= Promise.resolve().then(() => {
      this.#redraw = undefined;
      this.view.dispatch({});
    });
  }

  /** Scrolls the pane, but never the page, until a line is in sight. */
  reveal(number: number, where: "middle" | "top" = "middle"): void {
    const { state, scrollDOM } = this.view;
    if (number < 1 || number > state.doc.lines) return;
    const { top, bottom } = this.view.lineBlockAt(state.doc.line(number).from);
    const height = scrollDOM.clientHeight;
    if (top >= scrollDOM.scrollTop && bottom + 20 <= scrollDOM.scrollTop + height / (where === "top" ? 2 : 1)) return;
    scrollDOM.scrollTop = where === "top" ? top && top + this.view.documentPadding.top : top - height / 2;
  }

  revealSelection(): void {
    const [value] = pointer.selected?.values ?? [];
    if (value) this.reveal(this.lineOf(value));
  }

  /** Selects the line that the caret is on. */
  selectAtCaret(): void {
    const { doc, selection } = this.view.state;
    const { number } = doc.lineAt(selection.main.head);
    const row = this.rowAt(number);
    pointer.select(row?.value ? targetOf(row) : undefined, this);
  }

  #follow({ state, transactions }: ViewUpdate): void {
    if (!transactions.some((transaction) => transaction.isUserEvent("select"))) return;
    this.selectAtCaret();
    const caret = state.doc.lineAt(state.selection.main.head).number;
    for (let number = caret; number > 0 && !this.rowAt(caret)?.names; number--) {
      const { text } = state.doc.line(number);
      const name = functionNamed(text);
      if (name !== undefined) Pane.onOtherFunction(name);
      if (name !== undefined || (number < caret && text.startsWith("}"))) break;
    }
  }

  /** A name stands for its definition, and the rest of a line for the line's own value. */
  #targetUnder(event: MouseEvent): Target | undefined {
    const position = this.view.posAtCoords(event, false);
    const line = this.view.state.doc.lineAt(position);
    const row = this.rowAt(line.number);
    if (!row?.names) return undefined;
    const offset = position - line.from;
    const onName = (event.target as Element).matches(".local, .label");
    const token = tokensOf(line.text).find((t) => nameOf(t) && t.from <= offset && offset <= t.from + t.text.length);
    if (!onName || !token) return row.value ? targetOf(row) : undefined;
    const definition = row.names.get(nameOf(token));
    if (!definition) return { values: [], name: nameOf(token) };
    const target = definition.value === row.value ? targetOf(row) : { values: [definition.value] };
    return { ...target, position: definition.position };
  }
}

function targetOf(row: Row): Target {
  return { values: [row.value], related: row.notes?.flatMap((note) => note.related) ?? [] };
}
