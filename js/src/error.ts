import type { Diagnostic, Failure } from "./wire.js";

const brand = Symbol.for("optlet.OptletError");

/** A call that failed: because of its input, because of its options, or by a fault of optlet's. */
export class OptletError extends Error {
  override readonly name = "OptletError";
  readonly kind: Failure["kind"];
  /** The places in the input that are wrong. It is empty unless `kind` is "input". */
  readonly diagnostics: Diagnostic[];

  constructor(failure: Failure, options?: { cause: unknown }) {
    super(failure.error, options);
    this.kind = failure.kind;
    this.diagnostics = failure.diagnostics;
    Object.defineProperty(this, brand, {});
  }

  /** Each of the package's entries has its own copy of this class, and `instanceof` accepts them all. */
  static override [Symbol.hasInstance](value: unknown): value is OptletError {
    return value instanceof Error && brand in value;
  }

  /** The failure as the module and the HTTP routes give it. */
  toJSON(): Failure {
    return { error: this.message, kind: this.kind, diagnostics: this.diagnostics };
  }
}

export function usageError(message: string): OptletError {
  return new OptletError({ error: message, kind: "usage", diagnostics: [] });
}

export function internalError(reason: string, cause: unknown): OptletError {
  return new OptletError({ error: `internal error: ${reason}`, kind: "internal", diagnostics: [] }, { cause });
}
