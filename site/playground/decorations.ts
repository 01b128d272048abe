// Colours and marks the lines of a pane. Only those in sight are looked at, so a module's size costs nothing.
import type { Range } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, WidgetType } from "@codemirror/view";
import { html } from "../../js/src/dom.js";
import { nameOf } from "../../js/src/listing/lines.js";
import { type Token, tokenize } from "../../js/src/listing/tokens.js";
import type { Note } from "../../js/src/wire.js";
import { pointer } from "./pointer.js";
import { groupClass, type Row } from "./rows.js";

/** The rest of a longer line stays plain. */
const longestColoured = 2000;

export function tokensOf(text: string): readonly Token[] {
  return tokenize(text.slice(0, longestColoured));
}

class Notes extends WidgetType {
  readonly #notes: Note[];

  constructor(notes: Note[]) {
    super();
    this.#notes = notes;
  }

  override eq(other: Notes): boolean {
    return this.#notes === other.#notes;
  }

  override ignoreEvent(): boolean {
    return false;
  }

  toDOM(): HTMLElement {
    const notes = this.#notes.map(({ kind, text, group }) =>
      html("span", { class: `note ${groupClass(group)}`, "data-kind": kind }, text),
    );
    return html("span", { class: "notes" }, ...notes);
  }
}

function isPointedAt(token: Token, row: Row | undefined): boolean {
  const name = nameOf(token);
  if (!name || !row?.names || !pointer.target) return false;
  const definition = row.names.get(name);
  if (!definition) return pointer.target.name === name;
  const { values, position = definition.position } = pointer.target;
  return values.includes(definition.value) && position === definition.position;
}

export function decorate(view: EditorView, rowAt: (line: number) => Row | undefined): DecorationSet {
  const ranges: Range<Decoration>[] = [];
  const { doc } = view.state;
  for (let number = doc.lineAt(view.viewport.from).number; number <= doc.lineAt(view.viewport.to).number; number++) {
    const line = doc.line(number);
    const row = rowAt(number);
    const mark = (from: number, to: number, className: string) =>
      ranges.push(Decoration.mark({ class: className }).range(line.from + from, line.from + to));
    const group = row?.notes?.find((note) => note.group)?.group ?? 0;
    const light = row && pointer.lightOf([row.value, ...(row.offspring ?? [])]);
    const classes = [row?.mark, light, groupClass(group)].filter(Boolean);
    if (classes.length > 0) ranges.push(Decoration.line({ class: classes.join(" ") }).range(line.from));
    if (row?.differs) mark(...row.differs, "differs");
    for (const token of tokensOf(line.text)) {
      if (token.kind === "word" || token.kind === "punctuation") continue;
      mark(token.from, token.from + token.text.length, isPointedAt(token, row) ? `${token.kind} use` : token.kind);
    }
    const notes = row?.notes;
    if (notes) ranges.push(Decoration.widget({ widget: new Notes(notes), side: 1 }).range(line.to));
  }
  return Decoration.set(ranges, true);
}
