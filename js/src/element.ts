// Defines <optlet-example>. It optimizes on the page's own thread, because a script from another origin cannot start a
// worker, and examples are small.
import { once } from "./compile.js";
import { OptletError } from "./error.js";
import { Frame } from "./example/frame.js";
import { type Example, type Outcome, runExample } from "./example/outcome.js";
import { createOptlet } from "./index.js";
import { encodeLink } from "./link.js";

/** Set in the copy of this file that the site serves: its playground, relative to the file. */
declare const ownPlayground: string | undefined;

const debounce = 120;
const shared = once(() => createOptlet());

/** Lets a server that renders pages import this file. */
const Base = globalThis.HTMLElement ?? Object;

export class OptletExample extends Base {
  static readonly observedAttributes = ["passes", "dialect", "ignore-optnone"];

  readonly #frame = new Frame(this.attachShadow({ mode: "open" }), () => {
    this.reset();
    this.#frame.editor.focus({ preventScroll: true });
  });
  readonly #content = new MutationObserver(() => this.#read());
  readonly #sight = new IntersectionObserver((entries) => entries.some((e) => e.isIntersecting) && this.#run(), {
    rootMargin: "200px",
  });
  #original: string | undefined;
  /** The result that came with the page, and the example that it belongs to, as JSON. */
  #rendered: { example: string; outcome: Outcome } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    super();
    const { editor } = this.#frame;
    // A failure shows when the module is really needed.
    editor.onfocus = () => shared().catch(() => {});
    editor.oninput = () => this.#refresh(() => (this.#timer = setTimeout(() => this.#run(), debounce)));
  }

  connectedCallback(): void {
    this.#content.observe(this, { childList: true, characterData: true, subtree: true });
    this.#read();
  }

  disconnectedCallback(): void {
    this.#content.disconnect();
    this.#sight.disconnect();
  }

  attributeChangedCallback(): void {
    if (this.#original !== undefined) this.#refresh();
  }

  /** Drops the reader's edits. */
  reset(): void {
    this.#frame.editor.value = this.#original ?? "";
    this.#refresh();
  }

  get #example(): Example {
    return {
      source: this.#frame.editor.value,
      passes: this.getAttribute("passes") ?? "",
      dialect: this.getAttribute("dialect") ?? "",
      ignoreOptnone: this.hasAttribute("ignore-optnone"),
    };
  }

  #read(): void {
    const [input, output] = this.querySelectorAll("pre");
    const source = (input ?? this).textContent.trimEnd();
    if (source !== this.#original) {
      this.#original = this.#frame.editor.value = source;
      this.#rendered = undefined;
    }
    const { annotations } = this.dataset;
    if (output && annotations) {
      this.#rendered ??= {
        example: JSON.stringify({ ...this.#example, source }),
        outcome: { ...JSON.parse(annotations), output: output.textContent },
      };
    }
    this.#refresh();
  }

  /** Shows the result that came with the page if it still holds. Otherwise a run is due: by default, once in sight. */
  #refresh(schedule: () => unknown = () => this.#sight.observe(this)): void {
    const example = this.#example;
    clearTimeout(this.#timer);
    this.#sight.disconnect();
    this.#frame.passes.textContent = example.passes || "default";
    this.#frame.showSource(example.source !== this.#original);
    this.#link(example);
    if (this.#rendered?.example === JSON.stringify(example)) this.#frame.showOutcome(this.#rendered.outcome);
    else schedule();
  }

  async #run(): Promise<void> {
    this.#sight.disconnect();
    const slow = setTimeout(() => this.#frame.showMessage("Loading the optimizer…"), debounce);
    try {
      this.#frame.showOutcome(runExample(await shared(), this.#example));
    } catch (error) {
      const [first] = error instanceof OptletError ? error.diagnostics : [];
      this.#frame.showError(first?.message ?? (error as Error).message, first?.line);
    } finally {
      clearTimeout(slow);
    }
  }

  async #link(example: Example): Promise<void> {
    const playground =
      this.getAttribute("playground") ??
      document.querySelector<HTMLMetaElement>('meta[name="optlet-playground"]')?.content ??
      (typeof ownPlayground === "string" ? new URL(ownPlayground, import.meta.url).href : undefined);
    if (playground === undefined || !URL.canParse(playground, document.baseURI)) return;
    const url = new URL(playground, document.baseURI);
    const [view, name] = [this.getAttribute("view"), this.getAttribute("function")];
    url.hash = await encodeLink({ ...example, ...(view && { view }), ...(name && { function: name }) });
    if (example.source !== this.#example.source) return;
    this.#frame.link.href = url.href;
    this.#frame.link.hidden = !/^https?:$/.test(url.protocol);
  }
}

if (globalThis.customElements && !customElements.get("optlet-example")) {
  customElements.define("optlet-example", OptletExample);
}

declare global {
  interface HTMLElementTagNameMap {
    "optlet-example": OptletExample;
  }
}
