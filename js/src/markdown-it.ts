// The markdown-it plugin. It needs only these few fields of the library, and so does not depend on it.
import { existsSync, readFileSync } from "node:fs";
import { FenceError, type Markup, type PluginOptions, renderFence } from "./example/fence.js";

export type { PluginOptions };

interface Token {
  type: string;
  info: string;
  content: string;
  map: [number, number] | null;
}

interface State {
  src: string;
  tokens: Token[];
  env: unknown;
}

/** Where VitePress, VuePress and Eleventy put the name of the page. */
interface Environment {
  realPath?: string;
  path?: string;
  filePath?: string;
  page?: { inputPath?: string };
}

interface MarkdownIt {
  core: { ruler: { push(name: string, rule: (state: State) => void): void } };
  utils: { escapeHtml(text: string): string };
}

/** Turns each fence with the word `optlet` into an `<optlet-example>` that already holds its result. */
export default function markdownItOptlet(markdown: MarkdownIt, options: PluginOptions = {}): void {
  const { escapeHtml } = markdown.utils;

  function toHtml(markup: Markup): string {
    if (markup.type === "text") return escapeHtml(markup.value);
    const { tagName, properties, children } = markup;
    const attributes = Object.entries(properties).map(([name, value]) => ` ${name}="${escapeHtml(value)}"`);
    // Generators built on Vue would take the element for a component, and a type such as {{i8}} for an expression.
    if (tagName === "optlet-example") attributes.push(" v-pre");
    return `<${tagName}${attributes.join("")}>${children.map(toHtml).join("")}</${tagName}>`;
  }

  markdown.core.ruler.push("optlet", (state) => {
    for (const token of state.tokens) {
      if (token.type !== "fence") continue;
      try {
        const markup = renderFence({ info: token.info, code: token.content }, options);
        if (markup) Object.assign(token, { type: "html_block", content: `${toHtml(markup)}\n` });
      } catch (error) {
        if (!(error instanceof FenceError)) throw error;
        const { realPath, path, filePath, page }: Environment = Object(state.env);
        const file = realPath ?? path ?? filePath ?? page?.inputPath ?? "<markdown>";
        throw new Error(error.at(file, linesCutFrom(file, state.src) + (token.map?.[0] ?? 0) + 1));
      }
    }
  });
}

/** Generators take off a page's front matter before markdown-it sees it. */
function linesCutFrom(file: string, rest: string): number {
  if (!existsSync(file)) return 0;
  const whole = readFileSync(file, "utf8").replaceAll("\r\n", "\n");
  return whole.slice(0, Math.max(0, whole.lastIndexOf(rest))).split("\n").length - 1;
}
