// Reads the manual's pages for what other pages say of them: the menu, and the playground's gallery.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { buildSync } from "esbuild";
import MarkdownIt from "markdown-it";
import { createOptletSync } from "../../js/dist/index.node.js";
import { placeOf } from "./markdown.js";

const plain = new MarkdownIt();

/** The package does not export these two files, and Node 20 does not read TypeScript. */
const { outputFiles } = buildSync({
  stdin: { contents: 'export * from "./link.ts"; export * from "./example/info.ts";', resolveDir: "js/src" },
  bundle: true,
  format: "esm",
  write: false,
});
const { encodeLink, readInfo } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

function readPage(path) {
  const tokens = plain.parse(readFileSync(path, "utf8"), {});
  const heading = tokens[tokens.findIndex((token) => token.type === "heading_open") + 1];
  return { path, place: placeOf(path), title: heading?.content.replaceAll("`", "") ?? path, tokens };
}

function readFolder(folder, order) {
  const rank = (name) => order(name) + 1 || Number.MAX_SAFE_INTEGER;
  return readdirSync(folder)
    .filter((name) => name.endsWith(".md"))
    .sort((a, b) => rank(a) - rank(b) || a.localeCompare(b))
    .map((name) => readPage(`${folder}/${name}`));
}

const readme = readFileSync("README.md", "utf8");
const optlet = createOptletSync();
const passTable = optlet.listPasses();

/** In the order of the README's table of pages, which is its last mention of each. */
export const guides = [
  { ...readPage("README.md"), title: "Overview" },
  ...readFolder("docs", (name) => readme.lastIndexOf(`(docs/${name})`)),
];

/** In the order of the table of passes. */
export const passes = readFolder("docs/passes", (name) => passTable.findIndex((pass) => `${pass.name}.md` === name));

/** Returns a page's live examples, which its opening paragraph explains. */
function examplesOf({ tokens }) {
  const opening = tokens[tokens.findIndex((token) => token.type === "paragraph_open") + 1];
  const about = opening?.children?.map((child) => (child.type === "softbreak" ? " " : child.content)).join("") ?? "";
  return tokens.flatMap((token) => {
    const attributes = token.type === "fence" && readInfo(token.info);
    if (!attributes) return [];
    const { "ignore-optnone": ignore, dialect, ...options } = attributes;
    return [{ about, dialect, state: { ...options, ignoreOptnone: ignore === "", source: token.content } }];
  });
}

async function linkTo({ about, dialect, state }) {
  return {
    about,
    language: dialect === "sil" ? "SIL" : "LLVM IR",
    name: /^(?:define|sil) [^@\n]*(@[\w.$]+).*\{\s*$/m.exec(state.source)?.[1] ?? "Example",
    fragment: await encodeLink(state),
  };
}

/** One card for each pass's page: its summary, and a link for each of its live examples. */
export function readPassCards() {
  return Promise.all(
    passes.map(async (page) => ({
      ...page,
      summary: passTable.find((pass) => page.path.endsWith(`/${pass.name}.md`))?.description ?? "",
      links: await Promise.all(examplesOf(page).map(linkTo)),
    })),
  );
}

/** Where a view's example opens, if not at the end of the default pipeline. */
const openings = {
  cfg: { step: 0 },
  domtree: { passes: "mem2reg", step: 0 },
  memoryssa: { passes: "newgvn", step: 0 },
  congruence: { passes: "newgvn" },
  ownership: { step: 0 },
  dsgraph: { passes: "poolalloc" },
};

/** One card for each view that has an example in site/gallery. Its comment explains it. */
export function readViewCards() {
  const cards = optlet.listViews().map(async ({ name: view, description, dialects: [dialect] }) => {
    const path = `site/gallery/${view}.${dialect === "sil" ? "sil" : "ll"}`;
    if (!existsSync(path)) return [];
    const state = { source: readFileSync(path, "utf8"), view, ...openings[view] };
    const about = state.source.match(/(?<=^(?:;|\/\/) ).*/gm).join(" ");
    const link = await linkTo({ about, dialect, state });
    return { place: placeOf("docs/views.md"), title: view, summary: description, links: [link] };
  });
  return Promise.all(cards).then((lists) => lists.flat());
}
