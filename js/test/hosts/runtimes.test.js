import assert from "node:assert/strict";
import { copyFileSync, existsSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../root.js";
import { promotable, promoted } from "../samples.js";
import { createProject, installedProject, tool } from "./project.js";

const project = await installedProject();
const node = process.execPath;

for (const [name, ...command] of [
  ["Node, by import", node, "import.js"],
  ["Node, by require", node, "require.cjs"],
  ["Node, with a clock that reads zero and no crypto", node, "--import=./barren.js", "import.js"],
  ["Deno", tool("deno"), "run", "--allow-read", "import.js"],
  ["Deno, as a server and in the background", tool("deno"), "run", "--allow-read", "server.js"],
  ["Bun", tool("bun"), "import.js"],
  ["Bun, as a server and in the background", tool("bun"), "server.js"],
]) {
  test(name, async () => assert.equal(await project.run(...command), "ok\n"));
}

test("npx finds the command", async () => {
  writeFileSync(project.path("in.ll"), promotable());
  assert.equal(await project.run("npx", "--offline", "optlet", "in.ll", "-passes=mem2reg"), promoted());
});

test("the types check, from both kinds of module", async () => {
  copyFileSync(project.path("typed.ts"), project.path("typed.cts"));
  const tsc = `${root}node_modules/.bin/tsc`;
  assert.equal(await project.run(tsc, "--noEmit", "--strict", "--module", "node16", "typed.ts", "typed.cts"), "");
});

test("publint finds nothing", async () => {
  assert.match(await project.run(tool("publint"), "run", project.tarball, "--strict"), /All good/);
});

test("arethetypeswrong finds nothing", async () => {
  assert.match(await project.run(tool("attw"), project.tarball), /No problems found/);
});

test("installing from a git URL builds the module", { skip: !existsSync(`${root}.git`) }, async () => {
  const fresh = createProject();
  await fresh.run("npm", "install", "--prefer-offline", `git+${pathToFileURL(root)}`);
  assert.equal(await fresh.run(node, "import.js"), "ok\n");
});
