// The result pane: the diff, the output, or one of the optimizer's views.
import { EditorView } from "@codemirror/view";
import type { State } from "../../js/src/link.js";
import type { View } from "../../js/src/wire.js";
import type { Work } from "./activity.js";
import type { Exhibit, Graphs } from "./graph/graphs.js";
import { ListingPane } from "./listing.js";
import { download, offer, onChoice, part } from "./page.js";
import { diffRows, freshValues, outputRows, pictureRows } from "./rows.js";
import type { Run } from "./run.js";
import type { Trace } from "./trace.js";

const ownViews = [
  { name: "diff", description: "What the step changed. Lines are matched by value, so renumbering is no change." },
  { name: "output", description: "The whole module after the whole pipeline." },
];

/** A view that is not here goes by its name. */
const titles: Record<string, string> = {
  diff: "Diff",
  output: "Output",
  cfg: "CFG",
  domtree: "Dominators",
  memoryssa: "MemorySSA",
  congruence: "Congruence",
  ownership: "Lifetimes",
  dsgraph: "Data structures",
};

export class Result {
  readonly #stage = part("stage");
  readonly #code = new ListingPane(part("code"), "Result");
  readonly #earlier = new ListingPane(part("earlier"), "Before the step");
  #graphs: Graphs | undefined;
  #shown = "";

  constructor(update: (changes: Partial<State>) => void) {
    onChoice(part("views"), (view) => update({ view }));
    onChoice(part("parts"), (parts) => {
      this.#stage.dataset.parts = parts;
    });
    const [left, right] = [this.#earlier.view.scrollDOM, this.#code.view.scrollDOM];
    left.addEventListener("scroll", () => (right.scrollTop = left.scrollTop));
    right.addEventListener("scroll", () => (left.scrollTop = right.scrollTop));
  }

  /** Offers the views that serve a dialect, and returns the one that is shown. */
  offerViews(views: View[], dialect: string, wanted: string): string {
    const offered = [...ownViews, ...views.filter((view) => view.dialects.includes(dialect))];
    const chosen = offered.some((view) => view.name === wanted) ? wanted : "diff";
    const choices = offered.map(({ name, description }) => ({
      value: name,
      title: description,
      content: [titles[name] ?? name],
    }));
    offer(part("views"), choices, chosen);
    return chosen;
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
      const picture = await work.current(run.inspect(view, trace.name, trace.passesUpTo(step), work));
      const fresh = view === "cfg" ? freshValues(...trace.span(step)) : undefined;
      await this.#showPicture({ picture, title: "", fresh }, hideDebug, work);
    }
    if (moved) this.#code.revealSelection();
    this.#shown = subject;
  }

  async #showPicture(exhibit: Exhibit, hideDebug: boolean, work: Work): Promise<void> {
    const { picture, fresh } = exhibit;
    const drawn = picture.nodes.length > 0;
    this.#arrange(drawn ? "graph" : "notes");
    this.#code.show(pictureRows(picture, hideDebug, fresh), picture.notes.length > 0 ? EditorView.lineWrapping : []);
    if (!drawn) return;
    const { Graphs } = await work.current(import("./graph/graphs.js"));
    this.#graphs ??= new Graphs();
    await this.#graphs.show([exhibit], hideDebug, work);
  }

  #arrange(layout: "diff" | "split" | "output" | "notes" | "graph"): void {
    part("result").dataset.layout = layout;
  }
}
