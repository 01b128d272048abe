// One graph that can be panned, zoomed, pointed at and saved.
import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { button, html } from "../../../js/src/dom.js";
import type { Inspection } from "../../../js/src/wire.js";
import { download } from "../page.js";
import { pointer, type Target } from "../pointer.js";
import { groupClass } from "../rows.js";
import { type Drawing, type Shown, svg } from "./draw.js";
import type { Placement, Size } from "./layout.js";
import { toSvgFile } from "./save.js";

/** A graph opens at its top rather than smaller than this. */
const smallestLegible = 0.55;
const mostInLegend = 12;

export class Canvas {
  readonly element: HTMLElement;
  readonly #layer = svg("g", {});
  readonly #svg = svg("svg", { tabindex: 0, role: "img" }, this.#layer);
  readonly #caption = html("figcaption");
  readonly #message = html("p");
  readonly #zoom = zoom<SVGSVGElement, unknown>().scaleExtent([0.02, 4]);
  readonly #selection = select(this.#svg);
  #picture: Inspection | undefined;
  #title = "";
  #size: Size = { width: 1, height: 1 };
  #shown: Shown[] = [];
  /** Whether the reader has moved the graph, which is then left where it is. */
  #moved = false;

  constructor() {
    const tool = (text: string, title: string, action: () => void) =>
      button(text, action, { title, "aria-label": title });
    const tools = html(
      "div",
      { class: "graph-tools" },
      tool("−", "Zoom out", () => this.#press("-")),
      tool("+", "Zoom in", () => this.#press("+")),
      tool("Fit", "Fit the whole graph", () => this.#press("0")),
      tool("SVG", "Save as SVG", () => this.#save("svg")),
      tool("DOT", "Save as DOT", () => this.#save("dot")),
    );
    this.element = html("figure", { class: "graph" }, this.#caption, this.#svg, this.#message, tools);
    this.#zoom.on("zoom", ({ transform, sourceEvent }) => {
      this.#layer.setAttribute("transform", String(transform));
      if (sourceEvent) this.#moved = true;
    });
    // Where graphs fill a phone's page, one finger scrolls it, and two move a graph.
    const scrolls = (event: TouchEvent) =>
      event.touches?.length === 1 && getComputedStyle(this.#svg).touchAction !== "none";
    const accepts = this.#zoom.filter();
    this.#zoom.filter((event) => !scrolls(event) && accepts.call(this.#svg, event, undefined));
    this.#selection.call(this.#zoom);
    this.#svg.onkeydown = (event) =>
      !event.ctrlKey && !event.metaKey && this.#press(event.key) && event.preventDefault();
    this.#svg.onmouseover = (event) => pointer.hover(this.#targetOf(event));
    this.#svg.onmouseleave = () => pointer.hover(undefined);
    this.#svg.onclick = (event) => pointer.select(this.#targetOf(event), this);
    pointer.onMove(() => this.#light());
    pointer.onSelect((origin) => origin !== this && this.#revealSelection());
    new ResizeObserver(() => this.#moved || this.#fit(smallestLegible)).observe(this.element);
  }

  /** Without a placement, it says why there is none. */
  show(picture: Inspection, title: string, drawing: Drawing, placement: Placement | string): void {
    if (picture.view !== this.#picture?.view || picture.function !== this.#picture.function) this.#moved = false;
    [this.#picture, this.#title] = [picture, title];
    const placed = typeof placement !== "string";
    this.#message.textContent = placed ? "" : placement;
    this.#layer.replaceChildren(placed ? drawing.draw(placement) : svg("g", {}));
    this.#size = placed ? placement : { width: 1, height: 1 };
    this.#shown = drawing.shown;
    const { view, nodes, edges, groups } = picture;
    this.#svg.ariaLabel = `${title} ${view} of @${picture.function}: ${nodes.length} nodes and ${edges.length} edges`;
    const legend = groups.flatMap((name, i) => (name ? [html("span", { class: groupClass(i + 1) }, name)] : []));
    // Graphs that are compared have no legends, which would put them out of line.
    this.#caption.replaceChildren(...(title ? [html("b", {}, title)] : legend.slice(0, mostInLegend)));
    if (!this.#moved) this.#fit(smallestLegible);
    this.#light();
  }

  #press(key: string): boolean {
    const pan = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[key];
    const factor = { "+": 1.3, "=": 1.3, "-": 1 / 1.3 }[key];
    if (pan) this.#zoom.translateBy(this.#selection, ...(pan.map((sign) => sign * 60) as [number, number]));
    else if (factor) this.#zoom.scaleBy(this.#selection, factor);
    else if (key === "0") this.#fit(0);
    else return false;
    this.#moved = true;
    return true;
  }

  #fit(smallest: number): void {
    const { clientWidth, clientHeight } = this.#svg;
    if (!clientWidth) return;
    const { width, height } = this.#size;
    const room = clientHeight - 36; // the tools are at the bottom
    const scale = Math.max(smallest, Math.min(1.1, clientWidth / width, room / height));
    const first = (this.#layer.querySelector(".node") as SVGGElement | null) ?? undefined;
    const entry = first ? (first.transform.baseVal[0]?.matrix.e ?? 0) + first.getBBox().width / 2 : 0;
    const centre = width * scale > clientWidth + 1 ? entry : width / 2;
    const [x, y] = [clientWidth / 2 - centre * scale, Math.max(0, (room - height * scale) / 2)];
    this.#zoom.transform(this.#selection, zoomIdentity.translate(x, y).scale(scale));
  }

  #targetOf({ target }: Event): Target | undefined {
    const values = this.#shown.findLast(([element]) => element.contains(target as Node))?.[1];
    return values?.length ? { values } : undefined;
  }

  #light(): void {
    for (const [element, values] of this.#shown) {
      const light = pointer.lightOf(values);
      element.classList.toggle("lit", light === "lit");
      element.classList.toggle("related", light === "related");
    }
  }

  #revealSelection(): void {
    const [value = 0] = pointer.selected?.values ?? [];
    const inner = this.#shown.findLast(([, values]) => value && values.includes(value))?.[0].getBoundingClientRect();
    const outer = this.#svg.getBoundingClientRect();
    if (!inner || !outer.width) return;
    const [x, y] = [inner.left + inner.width / 2, inner.top + Math.min(inner.height, 40) / 2];
    if (x > outer.left && x < outer.right && y > outer.top && y < outer.bottom) return;
    const { k } = zoomTransform(this.#svg);
    const [across, down] = [outer.left + outer.width / 2 - x, outer.top + outer.height / 2 - y];
    this.#zoom.translateBy(this.#selection, across / k, down / k);
  }

  #save(format: "svg" | "dot"): void {
    if (!this.#picture) return;
    const name = [this.#picture.function.slice(0, 60), this.#picture.view, this.#title, format]
      .filter(Boolean)
      .join(".");
    if (format === "dot") {
      download(name, "text/vnd.graphviz", this.#picture.dot);
      return;
    }
    for (const [element] of this.#shown) element.classList.remove("lit", "related");
    const background = getComputedStyle(this.element).backgroundColor;
    download(name, "image/svg+xml", toSvgFile(this.#layer.firstChild as SVGGElement, this.#size, background));
    this.#light();
  }
}
