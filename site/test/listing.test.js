// The diff and the links between views rest on listings. This checks them on the input of every pass's text tests.
import { readdirSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { createOptletSync } from "../../js/dist/index.node.js";
import { diff } from "../../js/src/listing/diff.ts";
import { findFunction, linesOf } from "../../js/src/listing/lines.ts";
import { colour } from "../../js/src/listing/tokens.ts";
import { read } from "./samples.js";

const texts = (lines) => lines.map((line) => line.text).join("\n");

function* results() {
  const optlet = createOptletSync();
  for (const file of readdirSync(new URL("../../passes", import.meta.url), { recursive: true })) {
    const source = /testdata.[^/\\]*\.(?:ll|sil)$/.test(file) ? read(`../../passes/${file}`) : "";
    const passes = /^(?:;|\/\/) passes: (.*)/m.exec(source)?.[1];
    if (passes && !/options:.*refused/.test(source)) yield [file, optlet.optimize(source, { passes, trace: true })];
  }
}

test("a diff holds both listings whole, and the last is found in the output", () => {
  const faults = [];
  let checked = 0;
  for (const [file, { steps, output }] of results()) {
    const module = output.split(/\r?\n/);
    for (const step of steps) {
      const [before, after] = [linesOf(step.before), linesOf(step.after)];
      const pairs = diff(before, after);
      const start = findFunction(module, after);
      const isLast = steps.findLast((other) => other.function === step.function) === step;
      const claims = {
        "the old side is whole": texts(pairs.flatMap((pair) => pair.before ?? [])) === texts(before),
        "the new side is whole": texts(pairs.flatMap((pair) => pair.after ?? [])) === texts(after),
        "it equals itself": diff(after, after).every((pair) => pair.change === "same"),
        "colouring keeps the text": after.every(({ text }) => texts(colour(text)).replaceAll("\n", "") === text),
        "it is in the output": !isLast || after.every(({ text, value }, i) => !value || module[start + i] === text),
      };
      for (const [claim, holds] of Object.entries(claims))
        if (!holds) faults.push(`${file} ${step.function}: ${claim}`);
      checked++;
    }
  }
  expect(faults).toEqual([]);
  expect(checked).toBeGreaterThan(100);
});

test("a line that keeps its text but names another value has changed, and one that moved says so", () => {
  const listing = (...lines) => lines.map(([value, text]) => ({ value, text, input: 0 }));
  const before = listing([1, " %1 = a"], [2, " %2 = b"], [3, " %3 = c"], [4, " ret %1"]);
  const after = listing([2, " %1 = b"], [3, " %2 = c"], [1, " %3 = a"], [4, " ret %1"]);
  expect(diff(before, after).map((pair) => pair.change)).toEqual(["moved", "same", "same", "moved", "changed"]);
});
