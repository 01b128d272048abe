// Optimizes a file through the WebAssembly module, and says why: node examples/demo.js [FILE [PASSES]]
// `make demo` builds the module, and runs this on sum.ll.
import { readFileSync } from "node:fs";
import { optimize } from "optlet";

const [file = new URL("sum.ll", import.meta.url), passes] = process.argv.slice(2);
const source = readFileSync(file, "utf8");
const { output, pipeline, remarks } = await optimize(source, { passes, remarks: true });

console.log(`--- before\n${source}\n--- after ${pipeline.join(", ")}\n${output}\n--- why`);
for (const { line, pass, message } of remarks.toSorted((a, b) => a.line - b.line)) {
  console.log(`line ${line}, ${pass}: ${message}`);
}
