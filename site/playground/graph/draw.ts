// Draws a picture's nodes and edges as SVG. The font is monospaced, so sizes follow from counting characters.
import { type Attributes, type Content, fill } from "../../../js/src/dom.js";
import { colour } from "../../../js/src/listing/tokens.js";
import type { Edge, Node } from "../../../js/src/wire.js";
import { groupClass } from "../rows.js";
import type { Placement, Point, Problem, Size } from "./layout.js";

const characterWidth = 7.2;
const lineHeight = 18;
const titleHeight = 24;
const padding = 9;
const longestLine = 60;
const proseWidth = 28;
const proseLine = new RegExp(`\\S.{0,${proseWidth - 1}}(?= |$)|\\S+`, "g");
/** The kinds of node whose lines are instructions. */
const codeKinds = ["block", "unreachable", "def", "use"];
const mostLines = 80;
const mostFields = 12;
/** The room that a node keeps on its right for edges to itself. */
const loopRoom = 30;

export interface Graph {
  nodes: Node[];
  edges: Edge[];
}

/** An element, and the values that it shows. */
export type Shown = [element: SVGElement, values: number[]];

export function svg<Tag extends keyof SVGElementTagNameMap>(tag: Tag, attributes: Attributes, ...content: Content[]) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);
}

function shorten(text: string): string {
  const characters = [...text.slice(0, 2 * longestLine + 2)];
  return characters.length > longestLine ? `${characters.slice(0, longestLine - 1).join("")}…` : text;
}

function widthOf(text: string): number {
  // East Asian characters and emoji take two cells.
  return shorten(text).replace(/[\u1100-\u115f\u2e80-\ud7a3\uff00-\uff60]/g, "..").length * characterWidth;
}

function capped(texts: string[], most: number): string[] {
  return texts.length > most ? [...texts.slice(0, most - 1), `… ${texts.length - most + 1} more`] : texts;
}

/** Breaks the lines that show no value, which are prose, between words. */
function wrapProse(node: Node): Node {
  const rows = node.lines.flatMap((line, i) => {
    const value = node.values[i] ?? 0;
    const texts = value || line.length <= proseWidth ? [line] : (line.match(proseLine) ?? []);
    return texts.map((text) => ({ text, value }));
  });
  const values = [...rows.map(({ value }) => value), ...node.values.slice(node.lines.length)];
  return { ...node, lines: rows.map(({ text }) => text), values };
}

/** A node's parts: a title, lines below it, and a row of fields at the bottom. */
class Box implements Size {
  readonly node: Node;
  readonly lines: string[];
  readonly fields: string[];
  readonly width: number;
  readonly height: number;
  readonly #fieldWidths: number[];

  constructor(node: Node) {
    this.node = node;
    this.lines = capped(node.lines, mostLines);
    this.fields = capped(node.fields, mostFields);
    const natural = this.fields.map((field) => widthOf(field) + 2 * padding);
    const row = natural.reduce((sum, width) => sum + width, 0);
    this.width = Math.max(48, row, ...[node.label, ...this.lines].map((text) => widthOf(text) + 2 * padding));
    this.#fieldWidths = natural.map((width) => (width * this.width) / row);
    const body = this.lines.length > 0 ? this.lines.length * lineHeight + 8 : 0;
    this.height = titleHeight + body + (row > 0 ? titleHeight : 0);
  }

  /** The left edge and the width of a field, counted from one. */
  field(number: number): [x: number, width: number] {
    const index = Math.min(number, this.fields.length) - 1;
    return [this.#fieldWidths.slice(0, index).reduce((sum, width) => sum + width, 0), this.#fieldWidths[index] ?? 0];
  }
}

export class Drawing {
  readonly shown: Shown[] = [];
  readonly #boxes: Box[];
  readonly #edges: (Edge & { source: number; target: number })[];
  readonly #loops = new Map<number, Edge[]>();
  readonly #fresh: Set<number>;

  constructor({ nodes, edges }: Graph, fresh = new Set<number>()) {
    this.#fresh = fresh;
    const index = new Map(nodes.map((node, i) => [node.id, i]));
    this.#boxes = nodes.map((node) => new Box(wrapProse(node)));
    this.#edges = [];
    for (const edge of edges) {
      const [source, target] = [index.get(edge.from), index.get(edge.to)];
      if (source === undefined || target === undefined) continue;
      if (source === target) this.#loops.set(source, [...(this.#loops.get(source) ?? []), edge]);
      else this.#edges.push({ ...edge, source, target });
    }
  }

  get problem(): Problem {
    return {
      nodes: this.#boxes.map(({ width, height }, i) => ({ width: width + 2 * this.#roomOf(i), height })),
      edges: this.#edges.map(({ source, target, label }) => ({
        from: source,
        to: target,
        width: label ? widthOf(label) + 6 : 0,
        height: label ? 14 : 0,
      })),
    };
  }

  #roomOf(node: number): number {
    const loops = this.#loops.get(node);
    return loops ? loopRoom + Math.max(...loops.map(({ label }) => widthOf(label))) / 2 : 0;
  }

  draw(placement: Placement): SVGGElement {
    const corners = this.#boxes.map(({ width, height }, i) => {
      const { x, y } = placement.nodes[i] as Point;
      return { x: x - width / 2, y: y - height / 2 };
    });
    const group = svg("g", {});
    for (const [i, box] of this.#boxes.entries()) {
      const corner = corners[i] as Point;
      group.append(this.#drawBox(box, corner));
      for (const edge of this.#loops.get(i) ?? []) group.append(drawLoop(edge, box, corner));
    }
    for (const [i, edge] of this.#edges.entries()) {
      const { points, label } = placement.edges[i] as Placement["edges"][number];
      const bends = points.slice(1, -1);
      const end = (node: number, field: number, toward: Point | undefined) =>
        attach(this.#boxes[node] as Box, corners[node] as Point, field, toward ?? label);
      const [start, finish] = [
        end(edge.source, edge.fromField, bends[0]),
        end(edge.target, edge.toField, bends.at(-1)),
      ];
      group.append(drawEdge(edge, [...start, ...bends, ...finish.reverse()], label));
    }
    return group;
  }

  #drawBox(box: Box, { x, y }: Point): SVGElement {
    const { node, width, height } = box;
    const element = svg(
      "g",
      { class: `node ${groupClass(node.group)}`, "data-kind": node.kind, transform: `translate(${x} ${y})` },
      svg("rect", { class: "body", width, height, rx: 6 }),
      svg("rect", { class: "head", x: 1, y: 1, width: width - 2, height: titleHeight - 2, rx: 5 }),
      svg("text", { class: "title", x: padding, y: 16 }, shorten(node.label)),
      svg("title", {}, node.label),
    );
    const isCode = codeKinds.includes(node.kind);
    this.shown.push([element, node.values.slice(node.lines.length)]);
    for (const [i, text] of box.lines.entries()) {
      const top = titleHeight + 4 + i * lineHeight;
      const pieces = colour(shorten(text)).map(({ kind, text }) =>
        kind && (isCode || kind !== "opcode") ? svg("tspan", { class: kind }, text) : text,
      );
      const line = svg(
        "g",
        { class: this.#fresh.has(node.values[i] ?? 0) ? "row added" : "row" },
        svg("title", {}, text),
        svg("rect", { x: 1, y: top, width: width - 2, height: lineHeight }),
        svg("text", { x: padding, y: top + 13 }, ...(node.values[i] ? pieces : [shorten(text)])),
      );
      element.append(line);
      if (node.values[i] && text === node.lines[i]) this.shown.push([line, [node.values[i]]]);
    }
    for (const [i, text] of box.fields.entries()) {
      const [left, cell] = box.field(i + 1);
      const top = height - titleHeight;
      element.append(
        svg("path", { class: "cell", d: `M${left + cell} ${top}H${left}${i > 0 ? `V${height}` : ""}` }),
        svg("text", { class: "centred", x: left + cell / 2, y: top + 16 }, shorten(text)),
      );
    }
    return element;
  }
}

/** Returns where an edge meets a box, and then points that lead it away at a right angle. */
function attach(box: Box, corner: Point, field: number, toward: Point): Point[] {
  const below = toward.y > corner.y + box.height / 2;
  const bottom = corner.y + box.height;
  if (field && box.fields.length > 0) {
    const [left, width] = box.field(field);
    const x = corner.x + left + width / 2;
    const stem = [bottom, bottom + 14].map((y) => ({ x, y }));
    const side = x < corner.x + box.width / 2 ? corner.x - 14 : corner.x + box.width + 14;
    return below ? stem : [...stem, { x: side, y: bottom + 14 }, { x: side, y: corner.y - 6 }];
  }
  const middle = corner.x + box.width / 2;
  const reach = box.width / 2 - 10;
  const x = middle + reach * Math.tanh((toward.x - middle) / (1.3 * reach));
  return (below ? [bottom, bottom + 9] : [corner.y, corner.y - 14]).map((y) => ({ x, y }));
}

function drawLoop(edge: Edge, box: Box, corner: Point): SVGElement {
  const [left, width] = edge.fromField ? box.field(edge.fromField) : [box.width - 32, 32];
  const [start, side] = [corner.x + left + width / 2, corner.x + box.width];
  const [bottom, out, title] = [corner.y + box.height, side + loopRoom - 6, corner.y + titleHeight / 2];
  const points = [
    { x: start, y: bottom },
    { x: start, y: bottom + 16 },
    { x: out, y: bottom + 16 },
    { x: out, y: title },
    { x: side, y: title },
  ];
  return drawEdge(edge, points, { x: out, y: (bottom + title) / 2 + 8 });
}

/** Rounds a polyline's corners, and ends it with an arrowhead. */
function drawEdge({ kind, label, fromField }: Edge, points: Point[], place: Point): SVGElement {
  const [first, last, previous] = [points[0], points.at(-1), points.at(-2)] as [Point, Point, Point];
  let d = `M${first.x} ${first.y}`;
  for (let i = 1; i < points.length - 1; i++) {
    const [a, b, c] = points.slice(i - 1, i + 2) as [Point, Point, Point];
    const near = (other: Point) => {
      const share = Math.min(0.5, 24 / Math.hypot(other.x - b.x, other.y - b.y));
      return `${b.x + (other.x - b.x) * share} ${b.y + (other.y - b.y) * share}`;
    };
    d += `L${near(a)}Q${b.x} ${b.y} ${near(c)}`;
  }
  const angle = (Math.atan2(last.y - previous.y, last.x - previous.x) * 180) / Math.PI;
  const width = widthOf(label) + 6;
  return svg(
    "g",
    { class: "edge", "data-kind": kind },
    svg("path", { class: "wire", d: `${d}L${last.x} ${last.y}` }),
    svg("path", { class: "tip", d: "M0 0L-7 -3.5V3.5Z", transform: `translate(${last.x} ${last.y}) rotate(${angle})` }),
    fromField > 0 && svg("circle", { class: "tip", cx: first.x, cy: first.y, r: 2.5 }),
    label && svg("rect", { x: place.x - width / 2, y: place.y - 8, width, height: 16, rx: 4 }),
    label && svg("text", { class: "centred", x: place.x, y: place.y + 4 }, shorten(label)),
  );
}
