// The dialog of examples. The build writes the examples into it as links; this adds the earlier drafts.
import { button, type Content, html } from "../../js/src/dom.js";
import type { State } from "../../js/src/link.js";
import { functionNamed } from "../../js/src/listing/lines.js";
import { readDraft, shelf } from "./drafts.js";
import { part } from "./page.js";

export function setUpGallery(open: (state: State) => void): void {
  const dialog = part<HTMLDialogElement>("gallery");
  dialog.onclick = ({ target }) => {
    if (target === dialog || (target as Element).closest("a, button")) dialog.close();
  };
  part("examples").onclick = async () => {
    dialog.showModal();
    const drafts = await Promise.allSettled(shelf().map(readDraft));
    const items = drafts.flatMap((draft) => (draft.status === "fulfilled" ? [draft.value] : []));
    part("shelf").replaceChildren(
      ...items.map((state) =>
        html(
          "li",
          {},
          button(describe(state), () => open(state)),
        ),
      ),
    );
    part("shelf-section").hidden = items.length === 0;
  };
}

/** Explains the example that a fragment holds, if it is one of the gallery's. */
export function explainExample(hash: string): Content[] | undefined {
  const example = [...part("gallery").querySelectorAll("a")].find((link) => link.hash === hash);
  return example && [example.dataset.about, " ", html("a", { href: example.dataset.manual }, "More in the manual")];
}

function describe({ source, passes }: State): string {
  const lines = source.split("\n");
  const name = functionNamed(lines.find(functionNamed) ?? "");
  return [name ? `@${name.slice(0, 40)}` : "No function", `${lines.length} lines`, passes || "default"].join(" · ");
}
