// How the playground presents each view. One that is not in the table goes by its name, with its code beside its graph.
import type { Extension } from "@codemirror/state";
import type { Inspection, View } from "../../js/src/wire.js";
import { lifetimes } from "./lifetimes.js";
import type { Row } from "./rows.js";
import type { Trace } from "./trace.js";

export type Parts = "both" | "code" | "graph";

interface Presentation {
  title: string;
  /** What is shown until the reader chooses. */
  parts?: Parts;
  /** The pass that acts on this analysis, and so leaves nothing of it to see. */
  consumer?: string;
  /** Whether what the step made or changed is marked. */
  marksChanges?: boolean;
  gutter?: (rows: Row[]) => Extension;
  /** The kind of note that the gutter stands in for. */
  mute?: string;
  /** Numbers a group's colour from one, so that it is the same in every picture. */
  colour?: (name: string, firstNode: number) => number;
}

const presentations: Record<string, Presentation> = {
  diff: { title: "Diff" },
  output: { title: "Output" },
  cfg: { title: "CFG", marksChanges: true },
  domtree: { title: "Dominators" },
  memoryssa: { title: "MemorySSA" },
  congruence: { title: "Congruence", parts: "code", consumer: "newgvn" },
  ownership: {
    title: "Lifetimes",
    parts: "code",
    gutter: lifetimes,
    mute: "live",
    colour: (name) => ["owned", "guaranteed", "stack", "unowned"].indexOf(name) + 1 || 5,
  },
  dsgraph: { title: "Data structures", parts: "graph", consumer: "poolalloc", colour: (_, firstNode) => firstNode + 1 },
};

export function presentationOf(view: string): Presentation {
  return presentations[view] ?? { title: view };
}

/** Applies the view's choice of notes and colours. A colour that is not used has no name. */
export function present(picture: Inspection): Inspection {
  const { mute, colour } = presentationOf(picture.view);
  const notes = picture.notes.filter((note) => note.kind !== mute);
  if (!colour) return { ...picture, notes };
  const colours = picture.groups.map((name, i) =>
    colour(
      name,
      picture.nodes.findIndex(({ group }) => group === i + 1),
    ),
  );
  const recolour = <T extends { group: number }>(item: T): T => ({ ...item, group: colours[item.group - 1] ?? 0 });
  const groups = Array.from(
    { length: Math.max(0, ...colours) },
    (_, i) => picture.groups[colours.indexOf(i + 1)] ?? "",
  );
  return { ...picture, groups, nodes: picture.nodes.map(recolour), notes: notes.map(recolour) };
}

/** The views that are no analyses. */
export const ownViews: View[] = [
  ["diff", "What the step changed. Lines are matched by value, so renumbering is no change."],
  ["output", "The whole module after the whole pipeline."],
].map(([name = "", description = ""]) => ({ name, description, dialects: ["llvm", "sil"], variants: [] }));

/**
 * Returns the passes to run before a view is drawn. At the view's consumer, and for the whole pipeline, they stop before
 * that consumer, which is returned too.
 */
export function passesBefore(view: string, trace: Trace, step: number): [passes: string[], consumer?: string] {
  const passes = trace.passesUpTo(step);
  const consumes = (pass = "") => pass.split("<")[0] === presentationOf(view).consumer;
  const end = step < 0 ? passes.findIndex(consumes) : consumes(passes.at(-1)) ? step - 1 : -1;
  return end < 0 ? [passes] : [passes.slice(0, end), passes[end] as string];
}

/** Returns the variants to show side by side: those that are wanted, or else the pipeline's own and the first few. */
export function chooseVariants({ variants }: View, wanted: string, consumer = ""): string[] {
  const named = (text: string) => variants.filter((variant) => text.split(/\W+/).includes(variant));
  if (named(wanted).length > 0) return named(wanted);
  return named([...new Set([...named(consumer), ...variants])].slice(0, 3).join());
}
