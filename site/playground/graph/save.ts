// Makes a file of a drawing that needs neither the page's styles nor a browser.
import { svg } from "./draw.js";
import type { Size } from "./layout.js";

const paints = ["fill", "stroke"];
const properties = [...paints, "stroke-width", "stroke-dasharray", "font-size", "font-weight", "text-anchor"];

export function toSvgFile(drawing: SVGGElement, { width, height }: Size, background: string): string {
  const plain = plainColours();
  const copy = drawing.cloneNode(true) as SVGGElement;
  const copies = copy.querySelectorAll("*");
  for (const [i, original] of drawing.querySelectorAll("*").entries()) {
    const [element, style] = [copies[i] as Element, getComputedStyle(original)];
    element.removeAttribute("class");
    for (const name of element.matches("g, title") ? [] : properties) {
      const value = style.getPropertyValue(name);
      element.setAttribute(name, paints.includes(name) ? plain(value) : value);
    }
  }
  const font = "'JetBrains Mono', Menlo, 'DejaVu Sans Mono', Consolas, monospace";
  const root = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": font },
    svg("rect", { width, height, fill: plain(background) }),
    copy,
  );
  root.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
  // XML has no way to write most control characters.
  return new XMLSerializer().serializeToString(root).replace(/[^\t\n\r -\ufffd]/g, "\ufffd");
}

/** Few editors read the colour spaces that the page uses, so colours go through a canvas. */
function plainColours(): (colour: string) => string {
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const known = new Map([["none", "none"]]);
  return (colour) => {
    if (context && !known.has(colour)) {
      context.clearRect(0, 0, 1, 1);
      context.fillStyle = colour;
      context.fillRect(0, 0, 1, 1);
      const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
      known.set(colour, alpha ? `rgb(${red},${green},${blue})` : "none");
    }
    return known.get(colour) ?? colour;
  };
}
