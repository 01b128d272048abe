// Prints the milliseconds from importing the package to the first result for a file and a pipeline.
import { readFileSync } from "node:fs";

const [file, passes] = process.argv.slice(2);
const source = readFileSync(file, "utf8");
const start = performance.now();
const { optimize } = await import("optlet");
await optimize(source, { passes });
console.log((performance.now() - start).toFixed(3));
