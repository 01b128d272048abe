import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { chromium } from "playwright-core";
import * as vite from "vite";
import webpack from "webpack";
import { launchOptions, skip } from "./chromium.js";
import { installedProject } from "./project.js";

const project = await installedProject();
const browser = skip ? undefined : await chromium.launch(launchOptions);
after(() => browser?.close());

const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

/** Serves the project under a strict policy, and returns its address. */
async function serve(t) {
  const server = createServer(async (request, response) => {
    const body = await readFile(join(project.folder, request.url)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, {
      "content-type": types[extname(request.url)] ?? "text/plain",
      "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
    });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

/** The page calls the package on its own thread, in the background, and in a worker of its own. */
async function checkPage(address) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  try {
    await page.goto(address);
    assert.deepEqual(await page.evaluate(() => globalThis.verdicts), ["ok", "ok", "ok"], errors.join("\n"));
  } finally {
    await page.close();
  }
}

test("a plain page with no bundler", { skip }, async (t) => {
  for (const file of ["index.html", "bundled.js", "bundled-worker.js"]) {
    const text = readFileSync(project.path(file), "utf8")
      .replace('"optlet"', '"./node_modules/optlet/js/dist/index.js"')
      .replace('"optlet/background"', '"./node_modules/optlet/js/dist/background.js"')
      .replace("./bundled", "./plain-bundled");
    writeFileSync(project.path(`plain-${file}`), text);
  }
  await checkPage(`${await serve(t)}/plain-index.html`);
});

test("Vite's development server", { skip }, async (t) => {
  const server = await vite.createServer({ root: project.folder, logLevel: "warn", server: { host: "127.0.0.1" } });
  t.after(() => server.close());
  await server.listen();
  await checkPage(server.resolvedUrls.local[0]);
});

test("Vite's build, under a sub-path", { skip }, async (t) => {
  await vite.build({ root: project.folder, logLevel: "warn", base: "/dist/" });
  await checkPage(`${await serve(t)}/dist/index.html`);
});

test("webpack 5", { skip }, async (t) => {
  const output = { path: project.path("packed"), filename: "bundled.js" };
  const stats = await promisify(webpack)({
    mode: "production",
    context: project.folder,
    entry: "./bundled.js",
    output,
  });
  assert.deepEqual(stats.toJson().errors, []);
  copyFileSync(project.path("index.html"), project.path("packed/index.html"));
  await checkPage(`${await serve(t)}/packed/index.html`);
});
