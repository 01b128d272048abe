// The controls above the result: the pipeline, the function, and the steps.
import { button, html } from "../../js/src/dom.js";
import type { State } from "../../js/src/link.js";
import type { Pass } from "../../js/src/wire.js";
import type { Counts } from "./counts.js";
import { type Choice, offer, onChoice, part, renew } from "./page.js";
import type { Trace } from "./trace.js";

const debounce = 250;
/** Mangled names run to thousands of characters. */
const longestName = 80;

export class PipelineBar {
  readonly #field = part<HTMLInputElement>("passes");
  readonly #menu = part<HTMLSelectElement>("add-pass");
  readonly #functions = part<HTMLSelectElement>("function");
  readonly #steps = part("steps");
  readonly #update: (changes: Partial<State>) => void;
  #pipeline: string[] = [];
  #listed: string[] = [];
  #dialect = "";
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(update: (changes: Partial<State>) => void) {
    this.#update = update;
    this.#field.oninput = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => {
        this.#timer = undefined;
        update({ passes: this.#field.value, step: -1 });
      }, debounce);
    };
    this.#menu.onchange = () => {
      const passes = [this.#field.value.trim() || "default", this.#menu.value].join(",");
      this.#menu.value = "";
      update({ passes, step: -1 });
    };
    this.#functions.onchange = () => update({ function: this.#functions.value });
    onChoice(this.#steps, (step) => update({ step: Number(step) }));
  }

  /** Goes to the next or the previous of the steps that are shown. */
  move(by: number): void {
    const radios = [...this.#steps.querySelectorAll("input")];
    radios.at((radios.findIndex((radio) => radio.checked) + by) % radios.length)?.click();
  }

  showText(passes: string): void {
    if (this.#timer === undefined && this.#field.value !== passes) this.#field.value = passes;
  }

  showError(message: string): void {
    part("passes-error").textContent = message;
    this.#field.ariaInvalid = String(message !== "");
  }

  showMenu(passes: Pass[], dialect: string): void {
    if (dialect === this.#dialect) return;
    this.#dialect = dialect;
    const options = passes
      .filter((pass) => pass.dialects.includes(dialect))
      .map(({ name, description }) => html("option", { value: name }, `${name} – ${description}`));
    this.#menu.replaceChildren(html("option", { value: "" }, "Add a pass"), ...options);
  }

  showFunctions(names: string[], chosen: string | undefined): void {
    if (names.length !== this.#listed.length || names.some((name, i) => name !== this.#listed[i])) {
      this.#listed = names;
      const options = document.createDocumentFragment();
      for (const name of names) {
        const text = name.length > longestName ? `${name.slice(0, longestName - 20)}…${name.slice(-19)}` : name;
        options.append(html("option", { value: name }, text));
      }
      this.#functions.replaceChildren(options);
    }
    this.#functions.value = chosen ?? "";
    this.#functions.disabled = chosen === undefined;
  }

  showSteps(trace: Trace | undefined, step: number, hideUnchanged: boolean): void {
    this.#pipeline = trace?.pipeline ?? [];
    if (!trace) {
      offer(this.#steps, [], "");
      part("counts").replaceChildren();
      part("step-tools").replaceChildren();
      return;
    }
    const choices = [0, ...trace.pipeline.map((_, i) => i + 1), -1].flatMap((other): Choice[] => {
      const [before, after] = trace.span(other);
      const unchanged = other > 0 && before === after;
      if (unchanged && hideUnchanged && other !== step) return [];
      const name = other < 0 ? "All passes" : (trace.pipeline[other - 1] ?? "Input");
      const [from, to] = [before.counts.instructions, after.counts.instructions];
      const change = unchanged
        ? "no change"
        : other === 0
          ? String(to)
          : other < 0
            ? `${from} → ${to}`
            : signed(to - from);
      const content = [html("span", {}, name), " ", html("small", {}, change)];
      return [{ value: String(other), content, class: unchanged ? "unchanged" : other < 0 ? "whole" : "" }];
    });
    offer(this.#steps, choices, String(step));
    const [before, after] = trace.span(step);
    renew(part("counts"), describeCounts(before.counts, after.counts));
    this.#showTools(step);
  }

  #showTools(step: number): void {
    const tools = part("step-tools");
    const focused = [...tools.children].indexOf(document.activeElement as Element);
    const name = this.#pipeline[step - 1];
    const tool = (label: string, to: number | undefined, disabled: boolean) => {
      const edit = () => {
        const passes = this.#pipeline.toSpliced(step - 1, 1);
        if (to !== undefined) passes.splice(to - 1, 0, name ?? "");
        this.#update({ passes: passes.join(","), step: to ?? Math.min(step, passes.length) });
      };
      return button(label, edit, { class: "quiet", disabled });
    };
    const buttons = [
      tool("Run earlier", step - 1, step === 1),
      tool("Run later", step + 1, step === this.#pipeline.length),
      tool("Remove", undefined, this.#pipeline.length === 1),
    ];
    tools.replaceChildren(...(name ? buttons : []));
    if (focused >= 0)
      (buttons[focused]?.disabled ? this.#steps.querySelector<HTMLElement>(":checked") : buttons[focused])?.focus();
  }
}

function signed(change: number): string {
  return change < 0 ? `−${-change}` : change > 0 ? `+${change}` : "±0";
}

function describeCounts(before: Counts, after: Counts): HTMLElement[] {
  return (Object.keys(before) as (keyof Counts)[])
    .filter((name) => before[name] || after[name])
    .map((name) => {
      const same = before[name] === after[name];
      const figures = same ? html("span", {}, String(after[name])) : html("b", {}, `${before[name]} → ${after[name]}`);
      return html("li", {}, `${name} `, figures);
    });
}
