import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const candidates = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));
const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
const hint = "install Chromium (apt-get install chromium), or set CHROMIUM to a browser's path";
if (!executablePath && process.env.CI) throw new Error(hint);

/** Why browser tests are skipped, or false. */
export const skip = !executablePath && hint;

/** Playwright's options for the installed browser. */
export const launchOptions = { executablePath, args: ["--disable-gpu", "--disable-quic"] };
