// The remark plugin. It needs only these few fields of mdast and vfile, and so depends on neither.
import { FenceError, type PluginOptions, renderFence } from "./example/fence.js";

export type { PluginOptions };

interface Node {
  type: string;
  children?: Node[] | undefined;
  position?: { start: { line: number } } | undefined;
}

interface Code extends Node {
  lang?: string | null;
  meta?: string | null;
  value: string;
}

interface File {
  path?: string;
  fail(reason: string, place: { line: number; column: number }, origin: string): never;
}

/** Turns each fence with the word `optlet` into an `<optlet-example>` that already holds its result. */
export default function remarkOptlet(options: PluginOptions = {}): (tree: Node, file: File) => undefined {
  function convert(code: Code, file: File): Node {
    try {
      const markup = renderFence({ info: `${code.lang ?? ""} ${code.meta ?? ""}`, code: code.value }, options);
      if (markup?.type !== "element") return code;
      // These fields reach the page with no raw HTML, so the site need not allow any.
      const data = { hName: markup.tagName, hProperties: markup.properties, hChildren: markup.children };
      return Object.assign({ type: "optletExample", position: code.position }, { data });
    } catch (error) {
      if (!(error instanceof FenceError)) throw error;
      const opening = code.position?.start.line ?? 0;
      const place = { line: opening + error.line, column: error.column };
      return file.fail(error.at(file.path ?? "<markdown>", opening), place, "optlet:example");
    }
  }

  return function visit({ children = [] }, file) {
    children.forEach((child, i) => {
      if (child.type === "code") children[i] = convert(child as Code, file);
      else visit(child, file);
    });
  };
}
