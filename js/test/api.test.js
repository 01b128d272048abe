import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { createOptlet, createOptletSync, inspect, listPasses, listViews, OptletError, optimize, verify } from "optlet";
import { root } from "./root.js";
import { invalid, moduleOfSize, promotable, promoted } from "./samples.js";

const require = createRequire(import.meta.url);
const code = readFileSync(require.resolve("optlet/optlet.wasm"));
const passes = "mem2reg";

test("concurrent first calls share one start-up, and each gets its own answer", async (t) => {
  const compile = t.mock.method(WebAssembly, "compile");
  const names = Array.from({ length: 20 }, (_, i) => `f${i}`);
  const results = await Promise.all(names.map((name) => optimize(promotable(name), { passes })));
  assert.deepEqual(
    results.map((result) => result.output),
    names.map(promoted),
  );
  assert.equal(compile.mock.callCount(), 1);
});

test("the source is a string or any kind of bytes", async () => {
  const padded = new TextEncoder().encode(`xxx${promotable()}xxx`);
  const bytes = padded.subarray(3, -3);
  const view = new DataView(padded.buffer, 3, bytes.length);
  for (const source of [bytes, view, bytes.slice().buffer, Buffer.from(bytes)]) {
    assert.equal((await optimize(source, { passes })).output, promoted());
  }
  await assert.rejects(optimize(undefined), { kind: "usage", message: /string or bytes, not undefined/ });
});

test("text in any script arrives whole", async () => {
  for (const count of [1, 30, 10_000]) {
    const comment = `; ${"é名😀".repeat(count)}\n`;
    assert.equal((await optimize(comment + promotable(), { passes })).output, comment + promoted());
  }
});

test("remarks and steps come on request", async () => {
  const plain = await optimize(promotable(), { passes });
  assert.deepEqual([plain.dialect, plain.pipeline, plain.remarks, plain.steps], ["llvm", [passes], [], []]);
  assert.equal(plain.stats[0].pass, passes);

  const { remarks, steps } = await optimize(promotable("f") + promotable("g"), { passes, remarks: true, trace: true });
  assert.ok(remarks.some((remark) => remark.line === 2 && remark.function === "f"));
  assert.deepEqual(
    steps.map((step) => [step.function, step.before.text.trim(), step.after.text.trim()]),
    ["f", "g"].map((name) => [name, promotable(name).trim(), promoted(name).trim()]),
  );
  assert.equal(steps[1].after.lines[1], 11);
});

test("bad IR throws from optimize, and is the result of verify", async () => {
  const diagnostics = await verify(invalid);
  assert.deepEqual(diagnostics, [{ severity: "error", line: 2, column: 11, message: diagnostics[0].message }]);
  await assert.rejects(optimize(invalid), { name: "OptletError", kind: "input", diagnostics });
  assert.deepEqual(await verify(promotable()), []);
});

test("a wrong option says what is wrong", async () => {
  await assert.rejects(optimize("", { pases: "x" }), { kind: "usage", message: 'unknown option "pases"' });
  await assert.rejects(optimize("", { passes: ["mem2reg"] }), { kind: "usage", message: /expected string/ });
  await assert.rejects(optimize("", { passes: "mem2rg" }), { kind: "usage", message: /did you mean "mem2reg"/ });
  assert.equal((await optimize(promotable(), { passes: undefined, dialect: null })).output, promoted());
});

test("inspect gives data and DOT, and the tables name what there is", async () => {
  const { nodes, dot, listing } = await inspect(promotable(), { view: "cfg", passes });
  assert.deepEqual([nodes.length, listing.text.trim()], [1, promoted().trim()]);
  assert.match(dot, /^digraph/);
  assert.ok((await listPasses()).find((pass) => pass.name === passes).dialects.includes("llvm"));
  assert.ok((await listViews()).some((view) => view.name === "domtree"));
});

test("an instance is made from a module, bytes or a response", async () => {
  const module = new WebAssembly.Module(code);
  const served = (type) => new Response(code, { headers: { "content-type": type } });
  for (const wasm of [module, code, served("application/wasm"), Promise.resolve(served("text/plain"))]) {
    assert.equal((await createOptlet({ wasm })).optimize(promotable(), { passes }).output, promoted());
  }
  assert.equal(createOptletSync().optimize(promotable(), { passes }).output, promoted());
  await assert.rejects(createOptlet({ wasm: new Response("", { status: 404 }) }), /could not load .* got 404/);
  await assert.rejects(createOptlet({ wasm: served("text/html") }), /got a web page/);
});

test("errors from require and import are of one class", async () => {
  await assert.rejects(require("optlet").optimize(invalid), (error) => error instanceof OptletError);
  assert.equal(new Error("other") instanceof OptletError, false);
});

test("a trap inside the module becomes an error, and the next call works", async (t) => {
  const optlet = await createOptlet();
  // Timing reads the clock in the middle of a call, which leaves Go's stack half unwound.
  const clock = t.mock.method(performance, "now", () => {
    throw new WebAssembly.RuntimeError("unreachable");
  });
  assert.throws(() => optlet.optimize(promotable(), { timePasses: true }), {
    kind: "internal",
    message: "internal error: RuntimeError: unreachable",
  });
  clock.mock.restore();
  assert.equal(optlet.memorySize(), 0);
  assert.equal(optlet.optimize(promotable(), { passes }).output, promoted());
});

test("10,000 calls leave memory flat", async () => {
  const optlet = await createOptlet();
  const sizes = [];
  for (let i = 1; i <= 10_000; i++) {
    assert.equal(optlet.optimize(promotable(`f${i}`), { passes }).output, promoted(`f${i}`));
    if (i % 10 === 0) assert.throws(() => optlet.optimize(invalid), OptletError);
    if (i % 5000 === 0) sizes.push(optlet.memorySize());
  }
  assert.ok(sizes[1] <= sizes[0] + (1 << 20) && sizes[1] < 16 << 20, `${sizes}`);
});

test("memory is given back after a huge input", async () => {
  const optlet = await createOptlet();
  const withComment = (size) => `${promotable()};${" ".repeat(size)}\n`;
  optlet.optimize(withComment(16 << 20));
  assert.ok(optlet.memorySize() > 32 << 20);
  assert.equal(optlet.optimize(moduleOfSize(1000), { passes }).output, moduleOfSize(1000, promoted));
  assert.ok(optlet.memorySize() < 16 << 20);
  assert.equal(optlet.optimize(withComment(64 << 20), { passes }).output.slice(0, promoted().length), promoted());
  assert.equal(optlet.memorySize(), 0);
});

test("the shim is under 10 KB gzipped, and the browser's names nothing of Node's", () => {
  const shim = readFileSync(`${root}js/dist/index.js`, "utf8");
  assert.ok(gzipSync(shim).length < 10_000);
  assert.doesNotMatch(shim, /node:/);
});

test("the module asks WASI only for the time, random bytes and output", () => {
  const names = WebAssembly.Module.imports(new WebAssembly.Module(code)).map(({ module, name }) => `${module}.${name}`);
  assert.deepEqual(
    [...new Set(names)].sort(),
    ["clock_time_get", "fd_write", "random_get"].map((name) => `wasi_snapshot_preview1.${name}`),
  );
});

test("WASI's real-time clock counts nanoseconds since 1970", (t) => {
  const instantiate = t.mock.method(WebAssembly, "Instance");
  createOptletSync();
  const [call] = instantiate.mock.calls;
  const { input, memory } = call.result.exports;
  const address = input(8);
  t.mock.method(Date, "now", () => 5000);
  call.arguments[1].wasi_snapshot_preview1.clock_time_get(0, 0n, address);
  assert.equal(new DataView(memory.buffer).getBigUint64(address, true), 5_000_000_000n);
});
