// Optimizes a file, sum.ll unless one is named, through the WebAssembly module. Run by `make demo`.
import { readFileSync } from "node:fs";
import { optimize } from "optlet";

const source = readFileSync(process.argv[2] ?? new URL("sum.ll", import.meta.url), "utf8");
const { output, pipeline, stats } = await optimize(source);

console.log(`--- before\n${source}\n--- after ${pipeline.join(", ")}\n${output}`);
for (const { pass, count, name } of stats) console.log(`${pass}: ${count} ${name}`);
