import { loadBundledSync } from "#host";
import { bindCalls, type Optlet } from "./calls.js";
import { compile, once, type Wasm } from "./compile.js";
import { Reactor, type Source } from "./reactor.js";
import type * as wire from "./wire.js";

export { OptletError } from "./error.js";
export type {
  Diagnostic,
  Edge,
  Failure,
  Inspection,
  InspectOptions,
  Listing,
  Node,
  Note,
  OptimizeOptions,
  OptimizeResult,
  Pass,
  Place,
  Remark,
  Stat,
  Step,
  Timing,
  VerifyOptions,
  View,
} from "./wire.js";
export type { Optlet, Source, Wasm };

/** Starts an instance whose calls are synchronous. `wasm` defaults to the module that ships with the package. */
export async function createOptlet(options: { wasm?: Wasm | undefined } = {}): Promise<Optlet> {
  return bindCalls(new Reactor(await compile(options.wasm)));
}

/** Starts an instance without waiting. A browser must pass `wasm`. */
export function createOptletSync(options: { wasm?: WebAssembly.Module | undefined } = {}): Optlet {
  return bindCalls(new Reactor(options.wasm ?? loadBundledSync()));
}

const shared = once(createOptlet);

/** Runs a pipeline over a module of LLVM IR or SIL. */
export async function optimize(source: Source, options?: wire.OptimizeOptions): Promise<wire.OptimizeResult> {
  return (await shared()).optimize(source, options);
}

/** Shows an analysis of one function, as data and as DOT. */
export async function inspect(source: Source, options?: wire.InspectOptions): Promise<wire.Inspection> {
  return (await shared()).inspect(source, options);
}

/** Returns the errors in a module or, if it has none, the warnings. Bad IR does not make it fail. */
export async function verify(source: Source, options?: wire.VerifyOptions): Promise<wire.Diagnostic[]> {
  return (await shared()).verify(source, options);
}

/** Returns the names that a pipeline may use. */
export async function listPasses(): Promise<wire.Pass[]> {
  return (await shared()).listPasses();
}

/** Returns the views that `inspect` offers. */
export async function listViews(): Promise<wire.View[]> {
  return (await shared()).listViews();
}
