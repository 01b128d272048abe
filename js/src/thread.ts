// The script of the Web Worker that optlet/background starts.
import { bindCalls, type Optlet } from "./calls.js";
import { internalError, OptletError } from "./error.js";
import type { Report, Task } from "./messages.js";
import { type Progress, Reactor } from "./reactor.js";

/** The least time between reports of progress, in milliseconds. */
const reportInterval = 16;

let optlet: Optlet | undefined;
let lastReport = 0;

function report(message: Report): void {
  postMessage(message);
}

function reportProgress(progress: Progress): void {
  const now = performance.now();
  if (now - lastReport < reportInterval && progress.done < progress.total) return;
  lastReport = now;
  report({ progress });
}

addEventListener("message", ({ data: task }: MessageEvent<Task>) => {
  try {
    optlet ??= bindCalls(new Reactor(task.module, { onProgress: reportProgress }));
    report({ result: optlet[task.method](task.source, task.options) });
  } catch (error) {
    report({ failure: (error instanceof OptletError ? error : internalError(String(error), error)).toJSON() });
  }
});
