// Builds site/dist: the scripts and styles with esbuild, the pages with Eleventy, and then the list for use offline.
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import Eleventy from "@11ty/eleventy";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const dist = "site/dist";
const assets = `${dist}/assets`;

const common = { bundle: true, minify: true, target: "es2022", outdir: assets, entryNames: "[name]" };
const scripts = {
  ...common,
  format: "esm",
  alias: { "#host": "./js/src/host/web.ts" },
  loader: { ".css": "text", ".ll": "text" },
};

rmSync(dist, { recursive: true, force: true });
await Promise.all([
  build({ ...scripts, entryPoints: { playground: "site/playground/main.ts" }, splitting: true }),
  build({
    ...scripts,
    entryPoints: ["js/src/element.ts", "js/src/thread.ts", "site/playground/graph/layout.ts"],
    define: { ownPlayground: '"../"' },
  }),
  build({ ...common, entryPoints: ["site/playground/theme.ts"] }),
  build({
    ...common,
    entryPoints: ["site/styles/playground.css", "site/styles/manual.css"],
    loader: { ".woff2": "file" },
  }),
]);
cpSync("js/dist/optlet.wasm", `${assets}/optlet.wasm`);
cpSync("site/icon.svg", `${assets}/icon.svg`);
for (const font of ["inter", "jetbrains-mono"]) {
  cpSync(`site/node_modules/@fontsource-variable/${font}/LICENSE`, `${assets}/${font}-licence.txt`);
}

await new Eleventy("docs", dist, { configPath: "site/pages/eleventy.js", quietMode: true }).write();

const files = readdirSync(dist, { recursive: true })
  .filter((file) => statSync(`${dist}/${file}`).isFile())
  .map((file) => file.replaceAll("\\", "/"))
  .sort();
const hash = createHash("sha256");
for (const file of files) hash.update(file).update(readFileSync(`${dist}/${file}`));
await build({
  ...common,
  entryPoints: ["site/offline.js"],
  outdir: dist,
  define: { release: JSON.stringify(hash.digest("hex").slice(0, 16)), files: JSON.stringify(files) },
});
