import { copyFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { Miniflare } from "miniflare";
import { root } from "../root.js";
import { tool } from "./project.js";

/** Bundles a script as `wrangler deploy` would with the example's settings, and returns its modules. */
export async function bundleWorker(project, script = "index.js") {
  for (const file of ["index.js", "wrangler.jsonc"]) copyFileSync(`${root}examples/worker/${file}`, project.path(file));
  const folder = project.path(`bundle-${basename(script, ".js")}`);
  await project.run(tool("wrangler"), "deploy", script, "--dry-run", "--outdir", folder);
  const wasm = readdirSync(folder).find((file) => file.endsWith(".wasm"));
  const modules = [
    { type: "ESModule", path: join(folder, script) },
    { type: "CompiledWasm", path: join(folder, wasm) },
  ];
  return { modulesRoot: folder, modules };
}

/** Starts workerd on a bundle. Requests go straight to the worker, not through Miniflare's proxy. */
export async function startWorker(bundle, bindings = {}) {
  const miniflare = new Miniflare({
    ...bundle,
    bindings,
    cf: false,
    compatibilityDate: "2025-09-01",
    unsafeDirectSockets: [{ host: "127.0.0.1" }],
  });
  const { origin } = await miniflare.unsafeGetDirectURL();
  return { origin, stop: () => miniflare.dispose() };
}
