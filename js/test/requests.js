// Plays the table of requests that the Go handler is also tested with.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { root } from "./root.js";

const table = JSON.parse(readFileSync(`${root}httpapi/requests.json`, "utf8"));

export const { configuration } = table;

function bodyOf({ body, json, padTo = 0, chunked }) {
  if (json) return JSON.stringify({ ...json, source: table.sources[json.source] });
  const text = (table.sources[body] ?? body)?.padEnd(padTo, "\n");
  return chunked ? new Blob([text]).stream() : text;
}

/** `send(configured, path, init)` returns the response of the handler that `configured` picks. */
export async function playRequests(t, send) {
  for (const request of table.requests) {
    const { name, method, path, headers, configured = false, status, replyHeaders = {} } = request;
    await t.test(name, async () => {
      const response = await send(configured, path, { method, headers, body: bodyOf(request), duplex: "half" });
      const text = await response.text();
      const shown = text.slice(0, 500);
      assert.equal(response.status, status, shown);
      for (const [header, value] of Object.entries(replyHeaders)) {
        assert.equal(response.headers.get(header) ?? "", value, header);
      }
      for (const part of request.has ?? []) assert.ok(text.includes(part), `no ${part} in ${shown}`);
      for (const part of request.lacks ?? []) assert.ok(!text.includes(part), `${part} in ${shown}`);
    });
  }
}
