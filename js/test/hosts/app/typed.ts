import { createOptlet, type Diagnostic, OptletError, optimize } from "optlet";

export async function lines(source: string): Promise<number[]> {
  try {
    (await createOptlet()).verify(new Uint8Array());
    // @ts-expect-error: a misspelled option must not compile
    await optimize(source, { pases: "mem2reg" });
    return (await optimize(source, { trace: true })).steps.flatMap((step) => step.after.lines);
  } catch (error) {
    return error instanceof OptletError ? error.diagnostics.map((diagnostic: Diagnostic) => diagnostic.line) : [];
  }
}
