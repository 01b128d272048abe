// Draws each lifetime of a SIL function in the gutter, as a bar from its definition to whatever ends it on each path.
import type { Extension } from "@codemirror/state";
import { GutterMarker, gutter } from "@codemirror/view";
import { html } from "../../js/src/dom.js";
import type { Note } from "../../js/src/wire.js";
import { tokensOf } from "./decorations.js";
import { pointer } from "./pointer.js";
import { groupClass, type Row } from "./rows.js";

/** Lifetimes that would need more lanes have only their notes. */
const mostLanes = 16;

type Shape = "start" | "through" | "end";

/** One row's part of a bar. */
interface Piece {
  definition: Note;
  shape: Shape;
}

/** For each row of code, the rows that can run next. */
function flowOf(rows: Row[]): number[][] {
  const tokens = rows.map((row) => (row.value ? tokensOf(row.text).filter(({ kind }) => kind !== "comment") : []));
  const labels = new Map(tokens.flatMap(([first], i) => (first?.kind === "label" ? [[first.text, i]] : [])));
  const flow: number[][] = [];
  let following = -1;
  for (let i = rows.length - 1; i >= 0; i--) {
    const own = tokens[i] ?? [];
    const targets = own.flatMap(({ kind, text }) => (kind === "label" ? (labels.get(text) ?? []) : []));
    flow[i] = following < 0 ? targets : [i + 1];
    if (own.length > 0) following = own[0]?.kind === "label" ? -1 : i;
  }
  return flow;
}

function shapesOf(start: number, { related }: Note, rows: Row[], flow: number[][]): Map<number, Shape> {
  const shapes = new Map<number, Shape>([[start, "start"]]);
  // Iteration also visits what is added meanwhile.
  for (const [row, shape] of shapes) {
    for (const next of shape === "end" ? [] : (flow[row] ?? [])) {
      if (!shapes.has(next)) shapes.set(next, related.includes(rows[next]?.value ?? 0) ? "end" : "through");
    }
  }
  return shapes;
}

/** Returns each row's pieces by lane, and the number of lanes. */
function layOut(rows: Row[]): [(Piece | undefined)[][], number] {
  const flow = flowOf(rows);
  const pieces = rows.map((): (Piece | undefined)[] => []);
  const lastRows: number[] = [];
  for (const [start, { notes = [] }] of rows.entries()) {
    // A value that nothing ends, such as a guaranteed parameter, lives as long as something else does.
    for (const definition of notes.filter(({ kind, related }) => kind === "def" && related.length > 0)) {
      const shapes = shapesOf(start, definition, rows, flow);
      const covered = [...shapes.keys()].sort((a, b) => a - b);
      const free = lastRows.findIndex((last) => last < (covered[0] as number));
      const lane = free < 0 ? lastRows.length : free;
      if (lane === mostLanes) continue;
      lastRows[lane] = covered.at(-1) as number;
      for (const [row, shape] of shapes) (pieces[row] ?? [])[lane] = { definition, shape };
    }
  }
  return [pieces, lastRows.length];
}

class Bars extends GutterMarker {
  readonly #pieces: (Piece | undefined)[];
  readonly #lights: string[];

  constructor(pieces: (Piece | undefined)[], lanes: number) {
    super();
    this.#pieces = pieces;
    this.#lights = Array.from({ length: lanes }, (_, lane) =>
      pointer.lightOf([pieces[lane]?.definition.value ?? 0]) ? "bold" : "",
    );
  }

  override eq(other: Bars): boolean {
    return this.#pieces === other.#pieces && String(this.#lights) === String(other.#lights);
  }

  override toDOM(): Node {
    const bars = this.#lights.map((light, lane) => {
      const piece = this.#pieces[lane];
      if (!piece) return html("i");
      const { value, related, group, text } = piece.definition;
      const bar = html("i", { class: `${piece.shape} ${light} ${groupClass(group)}`, title: text });
      bar.onmouseenter = () => pointer.hover({ values: [value], related });
      return bar;
    });
    return html("span", { class: "bars" }, ...bars);
  }
}

export function lifetimes(rows: Row[]): Extension {
  const [pieces, lanes] = layOut(rows);
  return gutter({
    lineMarker: (view, { from }) => new Bars(pieces[view.state.doc.lineAt(from).number - 1] ?? [], lanes),
    lineMarkerChange: (update) => update.transactions.length > 0,
    domEventHandlers: {
      mouseleave: () => {
        pointer.hover(undefined);
        return false;
      },
    },
  });
}
