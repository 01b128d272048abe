// Both commands get the same tests, since only their handling of files is written twice.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { root } from "./root.js";
import { invalid, moduleOfSize, promotable, promoted } from "./samples.js";

const programs = { native: join(root, "bin/optlet"), npx: join(root, "js/dist/cli.node.js") };
const folder = fs.mkdtempSync(join(tmpdir(), "optlet-"));
process.chdir(folder);
after(() => fs.rmSync(folder, { recursive: true }));
fs.writeFileSync("good.ll", promotable());
fs.writeFileSync("bad.ll", invalid);
fs.writeFileSync("large.ll", moduleOfSize(1 << 20));

/** Runs a shell line in which $0 is the program. */
function shell(program, line, input = "") {
  const options = { input, encoding: "latin1", maxBuffer: 1 << 26 };
  const { status, stdout, stderr } = spawnSync("sh", ["-c", line, program], options);
  return { status, stdout, stderr };
}

test("npx optlet says what the native command says", () => {
  for (const [args, status] of [
    ["-help", 0],
    ["large.ll -stats", 0],
    ["good.ll -print-changed -pass-remarks -disable-output", 0],
    ["- < bad.ll", 1],
    ["missing.ll", 1],
    [".", 1],
    ["good.ll -o missing/out.ll", 1],
    ["good.ll -pases=x", 2],
  ]) {
    const native = shell(programs.native, `"$0" ${args}`);
    assert.equal(native.status, status, args);
    assert.notEqual(native.stdout + native.stderr, "", args);
    assert.deepEqual(shell(programs.npx, `"$0" ${args}`), native, args);
  }
});

for (const [name, program] of Object.entries(programs)) {
  const run = (args, input) => shell(program, `"$0" -passes=mem2reg ${args}`, input);
  const read = (path) => fs.readFileSync(path, "utf8");
  const silent = { status: 0, stdout: "", stderr: "" };

  describe(name, () => {
    test("bytes that are not UTF-8 pass from standard input to standard output", () => {
      assert.deepEqual(run("-o -", `; caf\xe9\n${promotable()}`), { ...silent, stdout: `; caf\xe9\n${promoted()}` });
    });

    test("-o replaces its file only on success, and keeps its permissions", () => {
      fs.writeFileSync("kept.ll", promotable());
      fs.chmodSync("kept.ll", 0o640);
      assert.equal(run("bad.ll -o kept.ll").status, 1);
      assert.equal(read("kept.ll"), promotable());
      assert.deepEqual(run("kept.ll -o kept.ll"), silent);
      assert.deepEqual([read("kept.ll"), fs.statSync("kept.ll").mode & 0o777], [promoted(), 0o640]);
    });

    test("a write that fails half way loses nothing and leaves nothing", () => {
      fs.writeFileSync("kept.ll", "old");
      const { status, stderr } = shell(program, `trap "" XFSZ; ulimit -f 8; "$0" large.ll -o kept.ll`);
      assert.deepEqual([status, stderr, read("kept.ll")], [1, "optlet: error: kept.ll: file too large\n", "old"]);
      assert.ok(!fs.readdirSync(".").some((file) => file.startsWith(".")));
    });

    test("-o follows a link, even to a file that is not there yet", () => {
      fs.mkdirSync(name);
      fs.symlinkSync("target.ll", `${name}/link.ll`);
      assert.deepEqual(run(`good.ll -o ${name}/link.ll`), silent);
      assert.deepEqual([read(`${name}/target.ll`), fs.readlinkSync(`${name}/link.ll`)], [promoted(), "target.ll"]);
    });

    test("-o writes devices in place", () => {
      assert.deepEqual(run("good.ll -o /dev/null"), silent);
      assert.ok(fs.statSync("/dev/null").isCharacterDevice());
      fs.writeFileSync("log", "first\n");
      assert.deepEqual(run("good.ll -o /dev/stdout >> log"), silent);
      assert.equal(read("log"), `first\n${promoted()}`);
    });

    test("a reader that stops early causes no message", () => {
      assert.deepEqual(run("large.ll | head -c 6"), { ...silent, stdout: "define" });
    });
  });
}
