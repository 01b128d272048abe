// Runs the examples of three pages. A fence of `text` is what the example before it must print.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { root } from "../root.js";
import { installedProject, tool } from "./project.js";
import { bundleWorker, startWorker } from "./workerd.js";

const project = await installedProject();

function fences(page) {
  const text = readFileSync(`${root}docs/${page}`, "utf8");
  return [...text.matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(({ 1: language, 2: code, index }) => ({
    language,
    code,
    line: text.slice(0, index).split("\n").length,
  }));
}

function save(name, code) {
  writeFileSync(project.path(name), code);
  return name;
}

const isWorker = ({ language, code }) => language === "js" && /^export /m.test(code);

/** Each takes an example, and the last Worker that its page has shown. */
const runners = {
  // Node has no Web Worker.
  js: ({ code }) => project.run(code.includes("optlet/background") ? tool("bun") : "node", save("example.js", code)),
  go: ({ code }) => project.run("go", "run", "-C", root, project.path(save("example.go", code))),
  async sh({ code }, worker) {
    const { origin, stop } = await startWorker(await bundleWorker(project, save("example.js", worker.code)));
    return project.run("sh", "-ec", code.replaceAll("http://localhost:8787", origin)).finally(stop);
  },
};

for (const page of ["javascript.md", "worker.md", "wasm.md"]) {
  const all = fences(page);
  assert.notEqual(all.length, 0, page);
  all.forEach((fence, i) => {
    if (fence.language === "text" || isWorker(fence) || fence.code.startsWith("npm install")) return;
    test(`docs/${page}:${fence.line}`, async () => {
      assert.equal(all[i + 1]?.language, "text", "an example must be followed by what it prints");
      const printed = await runners[fence.language](fence, all.slice(0, i).findLast(isWorker));
      assert.equal(printed.trimEnd(), all[i + 1].code.trimEnd());
    });
  });
}
