import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { root } from "./root.js";

for (const [args, has, lacks] of [
  [[], /phi i32.*--- why\nline 4, \w+: promoted %total/s, /alloca/],
  [["reload.ll", "newgvn"], /ret i32 %change.*%after stays/s, /%kept = /],
  [["pick.sil"], /destroy_value %first.*bb3\(%\w+ : @owned \$Node\)/s, /alloc_stack/],
]) {
  test(`the demo on ${args[0] ?? "its default"}`, () => {
    const printed = execFileSync(process.execPath, ["demo.js", ...args], { cwd: `${root}examples`, encoding: "utf8" });
    const [, after] = printed.split("--- after");
    assert.match(after, has);
    assert.doesNotMatch(after, lacks);
  });
}
