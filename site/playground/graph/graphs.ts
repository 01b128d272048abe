// The graphs of a view, side by side. This file and its libraries are loaded when the first graph is shown.
import type { Inspection } from "../../../js/src/wire.js";
import type { Work } from "../activity.js";
import { stripDebug } from "../debug.js";
import { part } from "../page.js";
import { Canvas } from "./canvas.js";
import { Drawing } from "./draw.js";
import type { Placement, Problem } from "./layout.js";

/** Nodes and edges. Beyond this, layout takes minutes and the result cannot be read. */
const largestGraph = 2500;
const tooLarge = "This graph is too large to lay out here. Save it as DOT for Graphviz.";

export interface Exhibit {
  title: string;
  picture: Inspection;
  /** The values that the step made or changed. */
  fresh?: Set<number> | undefined;
}

export class Graphs {
  readonly #canvases: Canvas[] = [];
  #idle: Worker | undefined;

  async show(exhibits: Exhibit[], hideDebug: boolean, work: Work): Promise<void> {
    const ready: Parameters<Canvas["show"]>[] = [];
    for (const { title, picture, fresh } of exhibits) {
      const { edges } = picture;
      const nodes = picture.nodes.map((node) => (hideDebug ? { ...node, lines: node.lines.map(stripDebug) } : node));
      const fits = nodes.length + edges.length <= largestGraph;
      const drawing = new Drawing(fits ? { nodes, edges } : { nodes: [], edges: [] }, fresh);
      const placement = fits ? await work.current(this.#place(drawing.problem, work.signal)) : tooLarge;
      ready.push([picture, title, drawing, placement]);
    }
    while (this.#canvases.length < ready.length) {
      const canvas = new Canvas();
      this.#canvases.push(canvas);
      part("graphs").append(canvas.element);
    }
    for (const [i, canvas] of this.#canvases.entries()) canvas.element.hidden = i >= ready.length;
    for (const [i, content] of ready.entries()) this.#canvases[i]?.show(...content);
  }

  #place(problem: Problem, signal: AbortSignal): Promise<Placement | string> {
    const worker = this.#idle ?? new Worker(new URL("./layout.js", import.meta.url), { type: "module" });
    this.#idle = undefined;
    return new Promise((resolve) => {
      const stop = () => {
        worker.terminate();
        resolve("This graph could not be laid out. Save it as DOT for Graphviz.");
      };
      signal.addEventListener("abort", stop);
      worker.onerror = stop;
      worker.onmessage = ({ data }: MessageEvent<Placement>) => {
        signal.removeEventListener("abort", stop);
        this.#idle?.terminate();
        this.#idle = worker;
        resolve(data);
      };
      worker.postMessage(problem);
    });
  }
}
