// Asks the optimizer, in its worker, for what the page shows.
import { type Controls, createBackgroundOptlet } from "../../js/src/background.js";
import type { State } from "../../js/src/link.js";
import type { Inspection, OptimizeResult } from "../../js/src/wire.js";
import { Trace } from "./trace.js";

export const optlet = createBackgroundOptlet();

/** A longer module is traced one function at a time: the text of every step of every function is too much to keep. */
export const longestTraced = 100_000;

type Input = Pick<State, "source" | "passes" | "dialect" | "ignoreOptnone">;

/** A pipeline's result for a module. */
export class Run {
  readonly input: Input;
  readonly result: OptimizeResult;
  #trace: Trace | undefined;

  private constructor(input: Input, result: OptimizeResult) {
    this.input = input;
    this.result = result;
  }

  static async start({ source, passes, dialect, ignoreOptnone }: Input, controls: Controls): Promise<Run> {
    const trace = source.length <= longestTraced;
    const options = { passes, dialect, ignoreOptnone };
    const result = await optlet.optimize(source, { ...options, ...controls, trace, remarks: trace });
    return new Run({ source, ...options }, result);
  }

  answers(state: Input): boolean {
    return Object.entries(this.input).every(([key, value]) => state[key as keyof Input] === value);
  }

  /** Traces a function or, if there is none of that name, the first that is known to have changed. */
  async trace(wanted: string, { signal }: Controls): Promise<Trace | undefined> {
    const { source, ...options } = this.input;
    const { functions, steps } = this.result;
    const name = functions.includes(wanted)
      ? wanted
      : (steps[0]?.function ?? (functions.includes("main") ? "main" : functions[0]));
    if (name === undefined) return undefined;
    if (this.#trace?.name === name) return this.#trace;
    const result =
      source.length <= longestTraced
        ? this.result
        : await optlet.optimize(source, { ...options, signal, function: name, trace: true, remarks: true });
    const input =
      result.steps.find((step) => step.function === name)?.before ??
      (await this.inspect("domtree", name, [], { signal })).listing;
    this.#trace = new Trace(name, input, result);
    return this.#trace;
  }

  inspect(view: string, name: string, passes: string[], { signal }: Controls): Promise<Inspection> {
    const { source, ...options } = this.input;
    return optlet.inspect(source, { ...options, signal, view, function: name, passes: passes.join(",") });
  }
}
