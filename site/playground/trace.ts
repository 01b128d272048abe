// One function's way through the pipeline.
import { type Definitions, definitionsOf, type Line, linesOf } from "../../js/src/listing/lines.js";
import type { Listing, OptimizeResult, Remark } from "../../js/src/wire.js";
import { type Counts, count } from "./counts.js";

/** A function at one point. Passes that change nothing share the stage before them. */
export class Stage {
  readonly lines: Line[];
  #names: Definitions | undefined;
  #counts: Counts | undefined;

  constructor(listing: Listing) {
    this.lines = linesOf(listing);
  }

  get names(): Definitions {
    this.#names ??= definitionsOf(this.lines);
    return this.#names;
  }

  get counts(): Counts {
    this.#counts ??= count(this.lines);
    return this.#counts;
  }

  lineOf(value: number): Line | undefined {
    return this.lines.find((line) => line.value === value);
  }
}

export class Trace {
  readonly name: string;
  readonly pipeline: string[];
  /** The input, and then the function after each pass. */
  readonly stages: Stage[];
  readonly remarks: Remark[];

  constructor(name: string, input: Listing, { pipeline, steps, remarks }: OptimizeResult) {
    this.name = name;
    this.pipeline = pipeline;
    this.remarks = remarks.filter((remark) => remark.function === name);
    const changes = new Map(steps.filter((step) => step.function === name).map((step) => [step.index, step.after]));
    this.stages = [new Stage(input)];
    for (const index of pipeline.keys()) {
      const listing = changes.get(index);
      this.stages.push(listing ? new Stage(listing) : this.stage(index));
    }
  }

  /** Step -1, like any that is out of range, is the end. */
  stage(step: number): Stage {
    return this.stages[step] ?? (this.stages.at(-1) as Stage);
  }

  /** The stages that a step compares. */
  span(step: number): [before: Stage, after: Stage] {
    return [this.stage(Math.max(step - 1, 0)), this.stage(step)];
  }

  /** The pipeline that leads to a step. */
  passesUpTo(step: number): string[] {
    return step < 0 ? this.pipeline : this.pipeline.slice(0, step);
  }

  /** The line on which a value first appears. */
  firstLineOf(value: number): Line | undefined {
    return this.stages.find((stage) => stage.lineOf(value))?.lineOf(value);
  }
}
