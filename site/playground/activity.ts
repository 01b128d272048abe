// Runs one piece of work at a time, and shows its progress once it is slow.
import type { Controls } from "../../js/src/background.js";
import { part } from "./page.js";

/** Work that has taken this many milliseconds gets a progress bar, and is stopped when newer work comes. */
const slow = 200;

export interface Work extends Controls {
  signal: AbortSignal;
  /** Waits for a result, and throws if newer work has begun meanwhile. */
  current<T>(result: Promise<T>): Promise<T>;
}

export class Activity {
  readonly #panel = part("activity");
  readonly #bar = part<HTMLProgressElement>("progress");
  readonly #text = part("progress-text");
  #controller: AbortController | undefined;

  constructor(onCancel: () => void) {
    part("cancel").onclick = () => {
      this.#controller?.abort();
      this.#finish();
      onCancel();
    };
  }

  async start(run: (work: Work) => Promise<void>, onError: (error: unknown) => void): Promise<void> {
    // Stopping costs a new worker, so quick work is left to finish.
    if (!this.#panel.hidden) this.#controller?.abort();
    const controller = new AbortController();
    const isCurrent = () => this.#controller === controller;
    this.#controller = controller;
    this.#report("Working…");
    part("result").ariaBusy = "true";
    const timer = setTimeout(() => {
      if (isCurrent()) this.#panel.hidden = false;
      else controller.abort();
    }, slow);
    try {
      await run({
        signal: controller.signal,
        onProgress: ({ done, total }) => isCurrent() && this.#report(`${done} of ${total} functions`, done / total),
        current: async (result) => {
          const value = await result;
          if (!isCurrent()) throw new Error("superseded");
          return value;
        },
      });
    } catch (error) {
      if (isCurrent()) onError(error);
    } finally {
      clearTimeout(timer);
      if (isCurrent()) this.#finish();
    }
  }

  #report(text: string, fraction?: number): void {
    this.#text.textContent = text;
    if (fraction === undefined) this.#bar.removeAttribute("value");
    else this.#bar.value = fraction;
  }

  #finish(): void {
    this.#controller = undefined;
    this.#panel.hidden = true;
    part("result").ariaBusy = "false";
  }
}
