// The result pane: the diff, the output, or one of the optimizer's views.
import { EditorView } from "@codemirror/view";
import { html } from "../../js/src/dom.js";
import type { State } from "../../js/src/link.js";
import type { View } from "../../js/src/wire.js";
import type { Work } from "./activity.js";
import type { Exhibit, Graphs } from "./graph/graphs.js";
import { ListingPane } from "./listing.js";
import { download, offer, onChoice, part, renew } from "./page.js";
import { diffRows, freshValues, outputRows, pictureRows } from "./rows.js";
import type { Run } from "./run.js";
import type { Trace } from "./trace.js";
import { chooseVariants, ownViews, type Parts, passesBefore, present, presentationOf } from "./views.js";

const partChoices = ["Both", "Code", "Graph"].map((title) => ({ value: title.toLowerCase(), content: [title] }));

export class Result {
  readonly #stage = part("stage");
  readonly #variants = part("variants");
  readonly #code = new ListingPane(part("code"), "Result");
  readonly #earlier = new ListingPane(part("earlier"), "Before the step");
  /** What the reader chose to see of each view. */
  readonly #parts = new Map<string, Parts>();
  #view = ownViews[0] as View;
  #graphs: Graphs | undefined;
  #shown = "";

  constructor(update: (changes: Partial<State>) => void) {
    onChoice(part("views"), (view) => update({ view }));
    onChoice(part("parts"), (parts) => {
      this.#parts.set(this.#view.name, parts as Parts);
      update({});
    });
    onChoice(this.#variants, () => {
      const checked = [...this.#variants.querySelectorAll<HTMLInputElement>(":checked")];
      update({ variants: checked.map((box) => box.value).join() });
    });
    const [left, right] = [this.#earlier.view.scrollDOM, this.#code.view.scrollDOM];
    left.addEventListener("scroll", () => (right.scrollTop = left.scrollTop));
    right.addEventListener("scroll", () => (left.scrollTop = right.scrollTop));
  }

  /** Offers the views that serve a dialect, and returns the name of the one that is shown. */
  offerViews(views: View[], dialect: string, wanted: string): string {
    const offered = [...ownViews, ...views].filter((view) => view.dialects.includes(dialect));
    this.#view = offered.find((view) => view.name === wanted) ?? (ownViews[0] as View);
    const choices = offered.map(({ name, description }) => ({
      value: name,
      title: description,
      content: [presentationOf(name).title],
    }));
    offer(part("views"), choices, this.#view.name);
    return this.#view.name;
  }

  /** Says why what is shown is not the input's result. */
  showObstacle(...content: (Node | string)[]): void {
    part("obstacle").replaceChildren(...content);
    this.#stage.classList.toggle("stale", content.length > 0);
  }

  async show(run: Run, trace: Trace | undefined, state: State, work: Work): Promise<void> {
    const { view, step, hideDebug, sideBySide } = state;
    const subject = [trace?.name, view, step].join(" ");
    const moved = subject !== this.#shown;
    const { output, printed, dialect } = run.result;
    part("save-output").onclick = () => download(`output.${dialect === "sil" ? "sil" : "ll"}`, "text/plain", output);
    if (view === "output" || !trace) {
      this.#arrange("output");
      this.#code.show(outputRows(printed + output, trace?.stage(-1), hideDebug));
      if (moved) this.#code.revealAny((row) => row.names, "top");
    } else if (view === "diff") {
      const columns = diffRows(...trace.span(step), hideDebug, sideBySide);
      this.#arrange(sideBySide ? "split" : "diff");
      this.#earlier.show(columns.at(-2) ?? []);
      this.#code.show(columns.at(-1) ?? []);
      if (moved) this.#code.revealAny((row) => row.mark);
    } else {
      await this.#showAnalysis(run, trace, state, work);
    }
    if (moved) this.#code.revealSelection();
    this.#shown = subject;
  }

  async #showAnalysis(run: Run, trace: Trace, state: State, work: Work): Promise<void> {
    const { view, step, hideDebug } = state;
    const { marksChanges, gutter, parts: usualParts = "both" } = presentationOf(view);
    const [passes, consumer] = passesBefore(view, trace, step);
    const variants = chooseVariants(this.#view, state.variants, consumer);
    const fresh = marksChanges ? freshValues(...trace.span(step)) : undefined;
    const exhibits: Exhibit[] = [];
    for (const title of variants.length > 0 ? variants : [""]) {
      const picture = await work.current(run.inspect(title ? `${view}<${title}>` : view, trace.name, passes, work));
      exhibits.push({ title, picture: present(picture), fresh });
    }
    const { picture } = exhibits[0] as Exhibit;
    const drawn = picture.nodes.length > 0;
    const parts = drawn ? (this.#parts.get(view) ?? usualParts) : "code";
    const rows = pictureRows(picture, hideDebug, fresh);
    this.#arrange(
      drawn ? "graph" : "notes",
      `${this.#view.description}${consumer ? ` Shown before ${consumer} runs.` : ""}`,
    );
    this.#offerVariants(variants);
    offer(part("parts"), partChoices, parts);
    this.#stage.dataset.parts = parts;
    this.#stage.classList.toggle("comparing", exhibits.length > 1);
    this.#code.show(rows, [picture.notes.length > 0 ? EditorView.lineWrapping : [], gutter?.(rows) ?? []]);
    if (parts === "code") return;
    const { Graphs } = await work.current(import("./graph/graphs.js"));
    this.#graphs ??= new Graphs();
    await this.#graphs.show(exhibits, hideDebug, work);
  }

  #offerVariants(chosen: string[]): void {
    const labels = this.#view.variants.map((value) =>
      html("label", { class: "toggle" }, html("input", { type: "checkbox", value }), value),
    );
    renew(this.#variants, labels);
    for (const box of this.#variants.querySelectorAll("input")) box.checked = chosen.includes(box.value);
  }

  #arrange(layout: "diff" | "split" | "output" | "notes" | "graph", caption = ""): void {
    part("result").dataset.layout = layout;
    part("caption").textContent = caption;
  }
}
