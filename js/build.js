// Bundles each entry of the npm package once for each kind of host that it serves. Run by `make build`,
// after tsc has written the declarations.
import { cpSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const folder = fileURLToPath(new URL(".", import.meta.url));

const plugins = ["remark", "markdown-it"];

/** The web's files have no suffix, since pages name them. */
const targets = [
  { host: "web", suffix: "", entries: ["index", "worker", "background", "thread", "element"] },
  { host: "workerd", suffix: ".workerd", entries: ["index", "worker"] },
  { host: "node", suffix: ".node", entries: ["index", "worker", "cli", ...plugins] },
  {
    host: "node",
    suffix: ".node",
    entries: ["index", "worker", "background", "thread", "element", ...plugins],
    format: "cjs",
  },
];

const commonJs = {
  outExtension: { ".js": ".cjs" },
  define: { "import.meta.url": "ownUrl" },
  banner: { js: '"use strict";\nconst ownUrl = require("node:url").pathToFileURL(__filename);' },
};

await Promise.all(
  targets.map(({ host, suffix, entries, format = "esm" }) =>
    build({
      absWorkingDir: folder,
      entryPoints: entries.map((entry) => `src/${entry}.ts`),
      entryNames: `[name]${suffix}`,
      outdir: "dist",
      bundle: true,
      format,
      target: "es2022",
      platform: host === "node" ? "node" : "browser",
      alias: { "#host": `./src/host/${host}.ts` },
      loader: { ".css": "text" },
      external: ["./optlet.wasm"],
      ...(format === "cjs" && commonJs),
    }),
  ),
);

// TypeScript takes declarations for CommonJS only from a CommonJS package.
cpSync(`${folder}dist/types`, `${folder}dist/commonjs-types`, { recursive: true });
writeFileSync(`${folder}dist/commonjs-types/package.json`, '{ "type": "commonjs" }\n');
