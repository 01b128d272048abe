// A user's project, outside the checkout, with the package installed from its tarball.
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { root } from "../root.js";

const here = fileURLToPath(new URL(".", import.meta.url));

/** Keeps the tools offline. */
const quiet = {
  DENO_NO_UPDATE_CHECK: "1",
  DO_NOT_TRACK: "1",
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_HIDE_BANNER: "true",
  NO_COLOR: "1",
};

/** The path of a program that this folder's package.json installs. */
export function tool(name) {
  return join(here, "node_modules/.bin", name);
}

export function createProject() {
  const folder = mkdtempSync(join(tmpdir(), "optlet-project-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  cpSync(join(here, "app"), folder, { recursive: true });
  cpSync(join(root, "js/test/samples.js"), join(folder, "samples.js"));
  return {
    folder,
    path: (name) => join(folder, name),
    /** Returns what a program prints, and fails with it if the program fails. */
    async run(program, ...args) {
      const options = { cwd: folder, env: { ...process.env, ...quiet, WRANGLER_LOG_PATH: join(folder, "logs") } };
      const { stdout } = await promisify(execFile)(program, args, options).catch((error) => {
        throw new Error(`${error.message}\n${error.stdout}`);
      });
      return stdout;
    },
  };
}

export async function installedProject() {
  const project = createProject();
  const [{ filename }] = JSON.parse(await project.run("npm", "pack", root, "--ignore-scripts", "--json"));
  await project.run("npm", "install", "--offline", `./${filename}`);
  return { ...project, tarball: project.path(filename) };
}
