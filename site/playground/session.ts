// Decides where the state lives. What a link opened stays in the URL, and becomes the draft only once its text is edited.

import { decodeLink, defaults, encodeLink, type State, UnreadableState } from "../../js/src/link.js";
import starter from "../gallery/cfg.ll";
import { hasDraft, leaveDraft, loadDraft, saveDraft } from "./drafts.js";
import { explainExample } from "./gallery.js";
import { type Action, dismiss, notify } from "./page.js";

export class Session {
  state: State = defaults;
  #linked = false;
  readonly #onChange: (replaced: boolean) => void;

  /** `replaced` says that the source came from somewhere else than the editor. */
  constructor(onChange: (replaced: boolean) => void) {
    this.#onChange = onChange;
  }

  /** Opens what the URL holds, or else the draft. */
  async load(): Promise<void> {
    dismiss("link");
    const { hash } = location;
    const link = hash ? await decodeLink(hash).catch(explain("This link", "Your draft is untouched.")) : undefined;
    const state = link ?? (await loadDraft().catch(explain("Your draft", "It has been kept as it is.")));
    if (hash !== location.hash) return;
    this.#linked = link !== undefined;
    if (link) this.#announceLink();
    this.state = state ?? { ...defaults, source: starter };
    this.#onChange(true);
  }

  /** Starts a new draft. */
  open(state: State): void {
    leaveDraft();
    this.#set(state, true);
  }

  update(changes: Partial<State>): void {
    this.#set({ ...this.state, ...changes }, false);
  }

  /** Puts the state in the URL, and returns the URL. */
  async share(): Promise<string> {
    this.#setFragment(await encodeLink(this.state), "replaceState");
    return location.href;
  }

  #announceLink(): void {
    leaveDraft();
    const back = () => {
      this.#setFragment("", "pushState");
      this.load();
    };
    const action: Action | undefined = hasDraft() ? ["Back to my draft", back] : undefined;
    const message = explainExample(location.hash) ?? (action && "You are looking at a link. Your own draft is kept.");
    if (message) notify("link", message, { action });
  }

  #set(state: State, replaced: boolean): void {
    if (replaced || state.source !== this.state.source) this.#linked = false;
    this.state = state;
    this.#onChange(replaced);
    this.#keep(state);
  }

  async #keep(state: State): Promise<void> {
    if (this.#linked) {
      const fragment = await encodeLink(state);
      if (state === this.state) this.#setFragment(fragment, "replaceState");
      return;
    }
    if (location.hash) {
      this.#setFragment("", "pushState");
      dismiss("link");
    }
    try {
      if (await saveDraft(state)) notify("draft", "This is now your draft. The one before it is under Examples.");
    } catch {
      notify("draft", "The browser would not store this draft, so it will not survive a reload.", { error: true });
    }
  }

  #setFragment(fragment: string, method: "pushState" | "replaceState"): void {
    const url = new URL(location.href);
    url.hash = fragment;
    history[method](null, "", url);
  }
}

function explain(subject: string, comfort: string): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof UnreadableState)) throw error;
    notify("link", `${subject} ${error.message}. ${comfort}`, { error: true });
  };
}
