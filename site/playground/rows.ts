// Turns listings into what a pane draws.
import { type Change, diff, type Pair, type Side } from "../../js/src/listing/diff.js";
import { type Definitions, findFunction, type Line } from "../../js/src/listing/lines.js";
import type { Inspection, Note } from "../../js/src/wire.js";
import { withoutDebug } from "./debug.js";
import { Stage } from "./trace.js";

export interface Row extends Side {
  /** What the names on the line mean. Lines outside the function that is shown have none. */
  names?: Definitions;
  mark?: "removed" | "added" | "filler";
  change?: Change;
  notes?: Note[];
  /** For a line of the input, the values that passes made from it. */
  offspring?: Set<number>;
}

const filler: Row = { text: "", value: 0, input: 0, mark: "filler" };

function visible<L extends Line>(lines: L[], hideDebug: boolean): L[] {
  return hideDebug ? withoutDebug(lines) : lines;
}

/** Returns one column, or two of equal length. */
export function diffRows(before: Stage, after: Stage, hideDebug: boolean, sideBySide: boolean): Row[][] {
  const pairs = diff(visible(before.lines, hideDebug), visible(after.lines, hideDebug));
  const row = ({ change }: Pair, side: Side | undefined, { names }: Stage, mark: "removed" | "added"): Row =>
    side ? { ...side, names, ...(change !== "same" && side.text && { change, mark }) } : filler;
  const left = pairs.map((pair) => row(pair, pair.before, before, "removed"));
  const right = pairs.map((pair) => row(pair, pair.after, after, "added"));
  if (sideBySide) return [left, right];
  const unified = pairs.flatMap(({ change }, i) => (change === "same" ? [right[i]] : [left[i], right[i]]) as Row[]);
  return [unified.filter((row) => row !== filler)];
}

/** The values whose lines are new or different in the later stage. */
export function freshValues(before: Stage, after: Stage): Set<number> {
  const pairs = diff(withoutDebug(before.lines), withoutDebug(after.lines));
  return new Set(pairs.flatMap(({ change, after }) => (change !== "same" && after?.value ? [after.value] : [])));
}

/** The whole module, in which the lines of one function are linked. */
export function outputRows(output: string, stage: Stage | undefined, hideDebug: boolean): Row[] {
  const texts = output.trimEnd().split("\n");
  const rows: Row[] = texts.map((text) => ({ text, value: 0, input: 0 }));
  const start = stage ? findFunction(texts, stage.lines) : -1;
  for (const [i, line] of stage && start >= 0 ? stage.lines.entries() : []) {
    Object.assign(rows[start + i] ?? {}, { value: line.value, input: line.input, names: stage?.names });
  }
  return visible(rows, hideDebug);
}

export function pictureRows({ listing, notes }: Inspection, hideDebug: boolean, fresh?: Set<number>): Row[] {
  const { lines, names } = new Stage(listing);
  const notesOf = new Map<number, Note[]>();
  for (const note of notes) notesOf.set(note.value, [...(notesOf.get(note.value) ?? []), note]);
  // What has no line, such as a parameter or the label of an entry block, is noted on the function's first.
  const placed = new Set(listing.values);
  const homeless = notes.filter((note) => !placed.has(note.value));
  if (homeless.length > 0) notesOf.set(0, homeless);
  return visible(lines, hideDebug).map((line) => {
    const own = notesOf.get(line.value);
    notesOf.delete(line.value);
    return { ...line, names, ...(own && { notes: own }), ...(fresh?.has(line.value) && { mark: "added" }) };
  });
}

/** The class that gives a group its colour. */
export function groupClass(group: number): string {
  return group ? `grouped group-${(group - 1) % 10}` : "";
}
