// Eleventy's configuration. Its input is docs/; the README is the manual's first page, and the playground the site's.
import { readFileSync } from "node:fs";
import { markdown, placeOf } from "./markdown.js";
import * as playground from "./playground.js";

export default function configure(eleventy) {
  eleventy.setLibrary("md", markdown);
  eleventy.addGlobalData("layout", "manual.11ty.js");
  eleventy.addGlobalData("permalink", () => (data) => placeOf(`docs${data.page.filePathStem}.md`));
  eleventy.addTemplate("index.md", readFileSync("README.md", "utf8"), { realPath: "README.md" });
  eleventy.addTemplate("home.11ty.js", { ...playground }, { permalink: "index.html", layout: false });
  // No template language runs over the Markdown: IR is full of braces.
  return { markdownTemplateEngine: false, dir: { includes: "../site/pages" } };
}
