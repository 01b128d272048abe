// Runs an example. The plugins do so at build time, and the element after an edit.
import type { Optlet } from "../calls.js";
import { type Change, diff } from "../listing/diff.js";
import { findFunction, linesOf } from "../listing/lines.js";
import type { Listing } from "../wire.js";

export interface Example {
  source: string;
  passes: string;
  dialect: string;
  ignoreOptnone: boolean;
}

export interface Reason {
  line: number;
  kind: "done" | "missed" | "warning";
  message: string;
}

/** What is shown around an example's two texts. Lines count from one. */
export interface Annotations {
  /** What became of each line of the input that did not stay the same. */
  before: Record<number, Change>;
  /** For lines of the output: how each came about, and from which line of the input. */
  after: Record<number, [change: Change, input: number]>;
  reasons: Reason[];
  /** The statistics, as a phrase. */
  summary: string;
}

export interface Outcome extends Annotations {
  output: string;
}

export function runExample(optlet: Optlet, { source, ...options }: Example): Outcome {
  const { output, printed, steps, stats, remarks, warnings } = optlet.optimize(source, {
    ...options,
    trace: true,
    remarks: true,
  });
  const outcome: Outcome = {
    output: (steps.length > 0 ? output + printed : printed || output).trimEnd(),
    before: {},
    after: {},
    reasons: [
      ...warnings.map(({ line, message }): Reason => ({ line, kind: "warning", message })),
      ...remarks.map(({ line, missed, message }): Reason => ({ line, kind: missed ? "missed" : "done", message })),
    ],
    summary: stats.map(({ name, count }) => `${name}: ${count}`).join(" · ") || (steps.length > 0 ? "" : "No change"),
  };
  const spans = new Map<string, [Listing, Listing]>();
  for (const step of steps) spans.set(step.function, [spans.get(step.function)?.[0] ?? step.before, step.after]);
  const outputLines = output.split(/\r?\n/);
  for (const [first, last] of spans.values()) {
    const lines = linesOf(last);
    const start = findFunction(outputLines, lines);
    let line = start;
    for (const { change, before, after } of diff(linesOf(first), lines)) {
      if (before?.input && change !== "same") outcome.before[before.input] = change;
      if (after) line++;
      if (after?.text && start >= 0) outcome.after[line] = [change, after.input];
    }
  }
  return outcome;
}
