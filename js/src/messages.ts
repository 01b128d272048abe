// What a page and its background thread say to each other.
import type { Progress, Source } from "./reactor.js";
import type { Failure } from "./wire.js";

export type Method = "optimize" | "inspect" | "verify" | "listPasses" | "listViews";

export interface Task {
  module: WebAssembly.Module;
  method: Method;
  source: Source;
  options: object;
}

export type Report = { progress: Progress } | { result: unknown } | { failure: Failure };
