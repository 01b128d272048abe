// The layout of the manual's pages.
import { guides, passes } from "./contents.js";
import { escapeHtml } from "./markdown.js";
import { shell } from "./shell.js";

export function render({ page, content }) {
  const here = page.outputPath.replace(/^.*site\/dist\//, "");
  const root = "../".repeat(here.split("/").length - 1);
  const link = ({ place, title }) =>
    `<li><a href="${root}${place}"${place === here ? ' aria-current="page"' : ""}>${escapeHtml(title)}</a></li>`;
  const list = (heading, pages) => `<b>${heading}</b><ul>${pages.map(link).join("")}</ul>`;
  const menu = list("Guide", guides) + list("Passes", passes);
  const { title } = [...guides, ...passes].find(({ place }) => place === here) ?? { title: page.fileSlug };
  const body = `<div class="book">
<nav class="menu" aria-label="Manual"><div>${menu}</div><details><summary>Contents</summary>${menu}</details></nav>
<main>${content}</main>
</div>`;
  return shell({ kind: "manual", root, title: `${title} · optlet`, script: "element", body });
}
