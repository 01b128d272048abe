import assert from "node:assert/strict";
import { test } from "node:test";
import { configuration, playRequests } from "../requests.js";
import { invalid, moduleOfSize, promotable, promoted } from "../samples.js";
import { installedProject } from "./project.js";
import { bundleWorker, startWorker } from "./workerd.js";

const project = await installedProject();
const watched = await bundleWorker(project, "watched-worker.js");

async function start(t, bundle, bindings) {
  const { origin, stop } = await startWorker(bundle, bindings);
  t.after(stop);
  return origin;
}

test("the example worker answers the table of requests", async (t) => {
  const [plain, custom] = [await start(t, await bundleWorker(project)), await start(t, watched, { configuration })];
  await playRequests(t, (configured, path, init) => fetch((configured ? custom : plain) + path, init));
});

test("the package works at global scope, with a clock that reads zero and no crypto", async (t) => {
  const response = await fetch(await start(t, await bundleWorker(project, "global-scope.js")));
  assert.equal(await response.text(), "ok");
});

test("an upload past the limit gets its 413 while it is still open", async (t) => {
  const body = new ReadableStream({ start: (controller) => controller.enqueue(new Uint8Array(3 << 20)) });
  const response = await fetch(`${await start(t, watched)}/optimize`, { method: "POST", body, duplex: "half" });
  assert.equal(response.status, 413);
  assert.match((await response.json()).error, /too large/);
});

test("a body within the limit that needs too much memory gets 413, and the next is served", async (t) => {
  const origin = await start(t, watched);
  const post = (path, body) => fetch(origin + path, { method: "POST", body });
  const response = await post("/inspect", `define void @f() {\n${"ret void\n".repeat(230_000)}}`);
  assert.match(`${response.status} ${(await response.json()).error}`, /^413 .* too much memory/);
  assert.ok((await (await fetch(`${origin}/memory`)).json()) <= 64 << 20);
  const size = (2 << 20) - 100_000;
  assert.equal(await (await post("/optimize", moduleOfSize(size))).text(), moduleOfSize(size, promoted));
});

test("2,000 mixed requests, 20 at a time, each get their own answer, and memory stays flat", async (t) => {
  const origin = await start(t, watched);
  const [large, largeOutput] = [promotable, promoted].map((make) => moduleOfSize(200_000, make));
  const oversized = Buffer.alloc((2 << 20) + 1, "\n");
  const exchange = (i) => {
    if (i % 20 === 0) return [i % 40 ? oversized : new Blob([oversized]).stream(), 413, /too large/];
    if (i % 20 === 1) return [promotable(`r${i}`) + large, 200, promoted(`r${i}`) + largeOutput];
    if (i % 4 === 2) return [invalid.replace("nowhere", `r${i}`), 400, new RegExp(`%r${i}\\b.*"line":2`)];
    return [promotable(`r${i}`), 200, promoted(`r${i}`)];
  };
  let next = 0;
  const client = async (end) => {
    while (next < end) {
      const [body, status, want] = exchange(next++);
      const response = await fetch(`${origin}/optimize?passes=mem2reg`, { method: "POST", body, duplex: "half" });
      assert.equal(response.status, status);
      (want instanceof RegExp ? assert.match : assert.equal)(await response.text(), want);
    }
  };
  const sizes = [];
  for (const end of [500, 1000, 1500, 2000]) {
    await Promise.all(Array.from({ length: 20 }, () => client(end)));
    sizes.push(await (await fetch(`${origin}/memory`)).json());
  }
  t.diagnostic(`linear memory after each 500 requests: ${sizes.join(", ")} bytes`);
  assert.ok(sizes[3] <= sizes[0] + (4 << 20) && sizes[3] < 24 << 20);
});
