import { compile, once, type Wasm } from "./compile.js";
import { internalError, OptletError } from "./error.js";
import type { Method, Report, Task } from "./messages.js";
import type { Progress, Source } from "./reactor.js";
import type * as wire from "./wire.js";

export { OptletError, type Progress };

/** What a background call takes besides the options of its operation. */
export interface Controls {
  /** Aborting rejects the call with the signal's reason, and stops its work at once. */
  signal?: AbortSignal | undefined;
  /** Called at most about 60 times a second, and always after the last function. Only `optimize` reports. */
  onProgress?: ((progress: Progress) => void) | undefined;
}

export interface BackgroundOptions {
  /** Defaults to the module that ships with the package. */
  wasm?: Wasm | undefined;
  /** Starts a worker that runs `optlet/thread`, for pages that must serve that script themselves. */
  startWorker?: (() => Worker) | undefined;
}

/** The optimizer in a Web Worker. Calls run one at a time, in order. */
export interface BackgroundOptlet {
  optimize(source: Source, options?: wire.OptimizeOptions & Controls): Promise<wire.OptimizeResult>;
  inspect(source: Source, options?: wire.InspectOptions & Controls): Promise<wire.Inspection>;
  verify(source: Source, options?: wire.VerifyOptions & Controls): Promise<wire.Diagnostic[]>;
  listPasses(): Promise<wire.Pass[]>;
  listViews(): Promise<wire.View[]>;
  /** Stops the worker and aborts unfinished calls. A later call starts another. */
  close(): void;
}

/** Returns an optimizer that works off the main thread. Nothing is loaded before the first call. */
export function createBackgroundOptlet(options: BackgroundOptions = {}): BackgroundOptlet {
  const queue = new Queue(
    once(() => compile(options.wasm)),
    options.startWorker ?? startBundledWorker,
  );
  return {
    optimize: (source, options) => queue.add("optimize", source, options),
    inspect: (source, options) => queue.add("inspect", source, options),
    verify: (source, options) => queue.add("verify", source, options),
    listPasses: () => queue.add("listPasses", ""),
    listViews: () => queue.add("listViews", ""),
    close: () => queue.close(),
  };
}

function startBundledWorker(): Worker {
  // Bundlers find the script by this exact form.
  return new Worker(new URL("./thread.js", import.meta.url), { type: "module" });
}

interface Call extends Controls {
  task: Omit<Task, "module">;
  resolve(result: unknown): void;
  reject(reason: unknown): void;
}

class Queue {
  readonly #compile: () => Promise<WebAssembly.Module>;
  readonly #startWorker: () => Worker;
  readonly #waiting = new Set<Call>();
  #running: Call | undefined;
  #worker: Worker | undefined;

  constructor(compile: () => Promise<WebAssembly.Module>, startWorker: () => Worker) {
    this.#compile = compile;
    this.#startWorker = startWorker;
  }

  add<Result>(method: Method, source: Source, { signal, onProgress, ...options }: Controls = {}): Promise<Result> {
    let abort = (): void => {};
    return new Promise<unknown>((resolve, reject) => {
      signal?.throwIfAborted();
      const call: Call = { task: { method, source, options }, onProgress, resolve, reject };
      abort = () => this.#abandon(call, signal?.reason);
      signal?.addEventListener("abort", abort);
      this.#waiting.add(call);
      this.#advance();
    }).finally(() => signal?.removeEventListener("abort", abort)) as Promise<Result>;
  }

  close(): void {
    const reason = new DOMException("the optimizer was closed", "AbortError");
    for (const call of [...this.#waiting, this.#running]) if (call) this.#abandon(call, reason);
    this.#stopWorker();
  }

  async #advance(): Promise<void> {
    const [call] = this.#waiting;
    if (!call || this.#running) return;
    this.#waiting.delete(call);
    this.#running = call;
    try {
      this.#worker ??= this.#connect();
      const task: Task = { ...call.task, module: await this.#compile() };
      if (this.#running === call) this.#worker.postMessage(task);
    } catch (error) {
      this.#abandon(call, error);
    }
  }

  #connect(): Worker {
    const worker = this.#startWorker();
    worker.onmessage = ({ data }: MessageEvent<Report>) => this.#receive(data);
    worker.onerror = (event) => {
      const reason = internalError(event.message ?? "the worker's script could not be loaded", event);
      if (this.#running) this.#abandon(this.#running, reason);
      else this.#stopWorker();
    };
    return worker;
  }

  #receive(report: Report): void {
    const call = this.#running;
    if ("progress" in report) {
      call?.onProgress?.(report.progress);
      return;
    }
    if ("result" in report) call?.resolve(report.result);
    else call?.reject(new OptletError(report.failure));
    this.#running = undefined;
    this.#advance();
  }

  /** WebAssembly cannot be interrupted, so a running call takes its worker with it. The compiled module stays. */
  #abandon(call: Call, reason: unknown): void {
    call.reject(reason);
    this.#waiting.delete(call);
    if (this.#running !== call) return;
    this.#running = undefined;
    this.#stopWorker();
    this.#advance();
  }

  #stopWorker(): void {
    if (!this.#worker) return;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = undefined;
  }
}
