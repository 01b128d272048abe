import assert from "node:assert/strict";
import { test } from "node:test";
import handler, { createHandler } from "optlet/worker";
import { configuration, playRequests } from "./requests.js";
import { promotable, promoted } from "./samples.js";

const post = (path, body) => new Request(`http://localhost${path}`, { method: "POST", body, duplex: "half" });

test("the handler answers the table of requests", (t) => {
  const custom = createHandler(configuration);
  return playRequests(t, (configured, path, init) =>
    (configured ? custom : handler).fetch(new Request(`http://localhost${path}`, init)),
  );
});

test("an endless body is refused at the limit", async () => {
  let served = 0;
  const body = new ReadableStream({
    pull(controller) {
      served += 100;
      controller.enqueue(new Uint8Array(100));
    },
  });
  const response = await createHandler({ maxBodySize: 1000 }).fetch(post("/optimize", body));
  assert.equal(response.status, 413);
  assert.ok(served <= 1300, `${served}`);
});

test("a response that is read late is not overwritten by the next request", async () => {
  const first = await handler.fetch(post("/optimize", promotable("first")));
  await handler.fetch(post("/optimize", promotable("other")));
  assert.equal(await first.text(), promoted("first"));
});

test("the routes can stand under a path", async () => {
  const mounted = createHandler({ basePath: "/api" });
  assert.equal((await mounted.fetch(post("/api/verify", ""))).status, 200);
  assert.equal((await mounted.fetch(post("/verify", ""))).status, 404);
});
