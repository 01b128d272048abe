// The panel that says why: for the selected line or, with none, for the whole step.
import { button, html } from "../../js/src/dom.js";
import { nameOf } from "../../js/src/listing/lines.js";
import { tokenize } from "../../js/src/listing/tokens.js";
import type { Place, Remark, Stat } from "../../js/src/wire.js";
import { part, renew } from "./page.js";
import { pointer } from "./pointer.js";
import type { Trace } from "./trace.js";

const longestList = 50;

export class Reasons {
  #trace: Trace | undefined;
  #step = -1;
  #stats: Stat[] | undefined;

  constructor() {
    pointer.onSelect(() => this.#draw());
    part("deselect").onclick = () => pointer.select(undefined);
  }

  /** With statistics, those are shown while nothing is selected. */
  show(trace: Trace | undefined, step: number, stats?: Stat[]): void {
    [this.#trace, this.#step, this.#stats] = [trace, step, stats];
    this.#draw();
  }

  #draw(): void {
    const [value = 0] = pointer.selected?.values ?? [];
    const line = value ? this.#trace?.firstLineOf(value) : undefined;
    pointer.causes = [];
    const items = line && this.#trace ? this.#ofValue(this.#trace, value) : this.#ofStep();
    const subject = line ? html("code", {}, line.text.replace(/\s+(?:;|\/\/)[^"]*$/, "").trim()) : undefined;
    part("reasons-subject").replaceChildren(subject ?? "Select a line to see what became of it.");
    part("deselect").hidden = !line;
    renew(part("reasons"), items);
  }

  #ofStep(): HTMLElement[] {
    if (this.#stats?.length) return this.#stats.map(({ pass, name, count }) => item("done", pass, `${name}: ${count}`));
    const remarks = this.#trace?.remarks.filter(({ index }) => this.#step < 0 || index === this.#step - 1) ?? [];
    const items = this.#list(
      remarks.sort((a, b) => a.index - b.index || a.line - b.line),
      true,
    );
    return items.length > 0 ? items : [item("plain", "", this.#step ? "No remarks." : "No pass has run yet.")];
  }

  #ofValue(trace: Trace, value: number): HTMLElement[] {
    const own = trace.remarks.filter((remark) => remark.value === value);
    const gone = trace.stages.findLastIndex((stage) => stage.lineOf(value)) + 1;
    const born = trace.stages.findIndex((stage) => stage.lineOf(value));
    const stays = gone === trace.stages.length;
    // What keeps a load or a store is often said once, of the slot that it uses.
    const operands = tokenize(trace.firstLineOf(value)?.text ?? "").map(
      (token) => trace.stage(born).names.get(nameOf(token))?.value,
    );
    const indirect = trace.remarks.filter(
      (remark) =>
        remark.value !== value &&
        (operands.includes(remark.value)
          ? remark.missed === stays && (stays || remark.index === gone - 1)
          : remark.causes.some((cause) => cause.value === value)),
    );
    const explained = own.some((remark) => !remark.missed && remark.index === gone - 1);
    const shown = explained ? own.filter((remark) => !remark.missed) : [...own, ...indirect];
    pointer.causes = (own.length > 0 ? own : shown).flatMap((remark) => remark.causes.map((cause) => cause.value));
    const items = this.#list(shown, false);
    if (born > 0) items.unshift(item("done", trace.pipeline[born - 1] ?? "", "made it"));
    if (!stays && !explained) items.unshift(item("done", trace.pipeline[gone - 1] ?? "", "removed it"));
    return items.length > 0 ? items : [item("plain", "", "It stays, and no pass remarked on it.")];
  }

  #list(remarks: Remark[], placed: boolean): HTMLElement[] {
    const distinct = [...new Map(remarks.map((r) => [`${r.pass} ${r.value} ${r.message}`, r])).values()];
    const items = distinct.slice(0, longestList).map((remark) => {
      const foreign = placed || remark.value !== pointer.selected?.values[0];
      const places = placed ? [remark] : foreign ? [remark, ...remark.causes] : remark.causes;
      return item(remark.missed ? "missed" : "done", remark.pass, remark.message, ...places.map(placeButton));
    });
    const rest = distinct.length - items.length;
    return rest > 0 ? [...items, item("plain", "", `and ${rest} more; select a line to see its own`)] : items;
  }
}

function item(kind: "done" | "missed" | "plain", pass: string, message: string, ...places: Node[]): HTMLElement {
  const badge = pass && html("b", {}, kind === "missed" ? `${pass} missed` : pass);
  return html("li", { class: kind }, badge, html("span", {}, message, ...places));
}

function placeButton({ value, line }: Place): HTMLElement {
  const select = () => {
    pointer.select({ values: [value] });
    part("reasons").focus({ preventScroll: true });
  };
  const element = button(line ? `line ${line}` : "show", select, { class: "place", "data-value": value });
  element.onmouseenter = () => pointer.hover({ values: [value] });
  element.onmouseleave = () => pointer.hover(undefined);
  return element;
}
