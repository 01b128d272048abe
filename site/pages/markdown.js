// The manual's markdown-it: our plugin, GitHub's anchors, coloured code, and links that work both there and here.
import { cpSync, statSync } from "node:fs";
import { posix } from "node:path";
import { slug } from "github-slugger";
import highlighter from "highlight.js";
import MarkdownIt from "markdown-it";
import anchors from "markdown-it-anchor";
import optlet from "../../js/dist/markdown-it.node.js";

export const markdown = new MarkdownIt({
  html: true,
  highlight: (code, name) => {
    const language = name === "sil" ? "llvm" : name;
    return highlighter.getLanguage(language) ? highlighter.highlight(code, { language }).value : "";
  },
})
  .use(optlet)
  .use(anchors, { slugify: (text) => slug(text), tabIndex: false });

export const { escapeHtml } = markdown.utils;

/** Where a file of the repository is in the site. */
export function placeOf(path) {
  if (path === "README.md") return "docs/index.html";
  if (path.startsWith("docs/")) return path.replace(/\.md$/, ".html");
  return `docs/files/${path}${/\.(?:png|svg|webp)$/.test(path) ? "" : ".txt"}`;
}

/** Returns a link's address in the site, or nothing for a folder. Any other file than a page is copied there. */
function resolve(address, from) {
  if (/^(?:[a-z]+:|#|\/)/.test(address)) return address;
  const [file, fragment] = address.split("#");
  const path = posix.join(posix.dirname(from), decodeURI(file));
  const found = statSync(path, { throwIfNoEntry: false });
  if (found?.isDirectory()) return undefined;
  const place = placeOf(path);
  if (found && !place.endsWith(".html")) cpSync(path, `site/dist/${place}`);
  return posix.relative(posix.dirname(placeOf(from)), place) + (fragment ? `#${fragment}` : "");
}

markdown.core.ruler.push("manual", ({ tokens, env }) => {
  const from = posix.normalize(env.realPath ?? env.page?.inputPath ?? ".");
  for (const token of tokens.flatMap((block) => [block, ...(block.children ?? [])])) {
    const attribute = { link_open: "href", image: "src" }[token.type];
    if (attribute) {
      const address = resolve(token.attrGet(attribute), from);
      token.attrs =
        address === undefined ? [] : [[attribute, address], ...token.attrs.filter(([n]) => n !== attribute)];
    }
    // The policy allows no style attribute.
    const alignment = token.attrGet("style")?.replace("text-align:", "align-");
    if (alignment) token.attrs = [["class", alignment]];
    // What scrolls must take the keyboard's focus.
    if (token.type === "fence" || token.type === "table_open") token.attrSet("tabindex", "0");
  }
});
