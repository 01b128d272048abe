import { decode, type Reactor, type Source } from "./reactor.js";
import type * as wire from "./wire.js";

/** An instance of the optimizer. Its calls are synchronous, and throw an `OptletError` when they fail. */
export interface Optlet {
  /** Runs a pipeline over a module of LLVM IR or SIL. */
  optimize(source: Source, options?: wire.OptimizeOptions): wire.OptimizeResult;
  /** Shows an analysis of one function, as data and as DOT. */
  inspect(source: Source, options?: wire.InspectOptions): wire.Inspection;
  /** Returns the errors in a module or, if it has none, the warnings. Bad IR does not make it fail. */
  verify(source: Source, options?: wire.VerifyOptions): wire.Diagnostic[];
  /** Returns the names that a pipeline may use. */
  listPasses(): wire.Pass[];
  /** Returns the views that `inspect` offers. */
  listViews(): wire.View[];
  /** Returns the size of the instance's linear memory, in bytes. */
  memorySize(): number;
}

export function bindCalls(reactor: Reactor): Optlet {
  const catalog = (): wire.Catalog => reactor.call<wire.Catalog>("catalog", undefined, "")[0];
  return {
    optimize(source, options) {
      const [{ steps, listings, ...summary }, output, ...texts] = reactor.call<wire.OptimizeReply>(
        "optimize",
        options,
        source,
      );
      const filled = listings.map((listing, i) => ({ ...listing, text: decode(texts[i]) }));
      const listing = (index: number): wire.Listing => filled[index] as wire.Listing;
      return {
        output: decode(output),
        ...summary,
        steps: steps.map((step) => ({ ...step, before: listing(step.before), after: listing(step.after) })),
      };
    },
    inspect: (source, options) => reactor.call<wire.Inspection>("inspect", options, source)[0],
    verify: (source, options) => reactor.call<wire.VerifyReply>("verify", options, source)[0].diagnostics,
    listPasses: () => catalog().passes,
    listViews: () => catalog().views,
    memorySize: () => reactor.memorySize,
  };
}
