// Turns a Markdown fence into the markup of an example, for both plugins.
import { OptletError } from "../error.js";
import { createOptletSync, type Optlet } from "../index.js";
import { readInfo } from "./info.js";
import { type Example, runExample } from "./outcome.js";

export interface PluginOptions {
  /** The address of a playground for examples to link to. */
  playground?: string | undefined;
}

/** An element or a text, in the shape of hast. */
export type Markup =
  | { type: "element"; tagName: string; properties: Record<string, string>; children: Markup[] }
  | { type: "text"; value: string };

export interface Fence {
  /** What follows the backticks, such as "llvm optlet passes=mem2reg". */
  info: string;
  code: string;
}

/** An example that cannot be run. Line 0 is that of the opening backticks. */
export class FenceError extends Error {
  readonly line: number;
  readonly column: number;

  constructor(cause: OptletError) {
    const { message = cause.message, line = 0, column = 1 } = cause.diagnostics[0] ?? {};
    super(message);
    this.line = line;
    this.column = column;
  }

  /** The message, with its place in a file in which the fence opens at a line. */
  at(file: string, opening: number): string {
    return `${file}:${opening + this.line}:${this.column}: error: ${this.message}`;
  }
}

/** The playground's views that are no analyses. */
const ownViews = new Set<unknown>(["diff", "output"]);

let optlet: Optlet | undefined;

/** Runs a fence's example. It returns nothing for an ordinary fence, and throws a `FenceError` for a bad one. */
export function renderFence({ info, code }: Fence, { playground }: PluginOptions): Markup | undefined {
  try {
    const attributes = readInfo(info);
    if (!attributes) return undefined;
    const { passes = "", dialect = "" } = attributes;
    const source = code.replaceAll("\r\n", "\n").trimEnd();
    const example: Example = { source, passes, dialect, ignoreOptnone: "ignore-optnone" in attributes };
    optlet ??= createOptletSync();
    const { output, ...annotations } = runExample(optlet, example);
    // Only the playground uses these two, but a reader should not be the one to find that they are wrong.
    const { view, function: name } = attributes;
    if (view || name) optlet.inspect(source, { dialect, function: name, view: ownViews.has(view) ? "" : view });
    return element(
      "optlet-example",
      { ...attributes, ...(playground && { playground }), "data-annotations": JSON.stringify(annotations) },
      figure("Before", source),
      figure(`After ${passes || "default"}`, output),
    );
  } catch (error) {
    throw error instanceof OptletError ? new FenceError(error) : error;
  }
}

function element(tagName: string, properties: Record<string, string>, ...content: (Markup | string)[]): Markup {
  const children = content.map((value): Markup => (typeof value === "string" ? { type: "text", value } : value));
  return { type: "element", tagName, properties, children };
}

function figure(caption: string, text: string): Markup {
  const code = element("pre", { tabindex: "0" }, element("code", {}, text));
  return element("figure", {}, element("figcaption", {}, caption), code);
}
