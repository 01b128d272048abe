// The playground. Every control changes the session's state, and `refresh` brings the page in line with it.
import { OptletError } from "../../js/src/background.js";
import { once } from "../../js/src/compile.js";
import { button } from "../../js/src/dom.js";
import { defaults, type State } from "../../js/src/link.js";
import type { Diagnostic } from "../../js/src/wire.js";
import { Activity, type Work } from "./activity.js";
import { setUpDivider } from "./divider.js";
import { isUnsaved } from "./drafts.js";
import { Editor } from "./editor.js";
import { acceptFiles } from "./files.js";
import { setUpGallery } from "./gallery.js";
import { type Action, notify, part } from "./page.js";
import { Pane } from "./pane.js";
import { PipelineBar } from "./pipeline.js";
import { pointer } from "./pointer.js";
import { Reasons } from "./reasons.js";
import { Result } from "./result.js";
import { optlet, Run } from "./run.js";
import { Session } from "./session.js";
import type { Trace } from "./trace.js";

const switches = ["hideUnchanged", "hideDebug", "sideBySide", "ignoreOptnone"] as const;

const session = new Session((replaced) => {
  if (replaced) editor.load(session.state.source);
  refresh();
});
const update = (changes: Partial<State>) => session.update(changes);
const reasons = new Reasons();
const editor = new Editor((source) => update({ source }));
const pipeline = new PipelineBar(update);
const result = new Result(update);
const activity = new Activity(() => result.showObstacle("Cancelled.", button("Run again", refresh)));
const catalog = once(() => Promise.all([optlet.listPasses(), optlet.listViews()]));

let run: Run | undefined;
let traced: Trace | undefined;

function refresh(): void {
  const { state } = session;
  pipeline.showText(state.passes);
  for (const name of switches) part<HTMLInputElement>(name).checked = state[name];
  part<HTMLSelectElement>("dialect").value = state.dialect;
  if (state.ignoreOptnone) part("optnone").hidden = false;
  activity.start((work) => show(state, work), showFailure);
}

async function show(state: State, work: Work): Promise<void> {
  const start = performance.now();
  const [passes, views] = await work.current(catalog());
  const { signal, onProgress } = work;
  if (!run?.answers(state)) run = await work.current(Run.start(state, { signal, onProgress }));
  const trace = await work.current(run.trace(state.function, work));
  const { dialect, warnings, stats } = run.result;
  const step = trace?.stages[state.step] ? state.step : -1;
  const view = result.offerViews(views, dialect, state.view);
  part("recognized").textContent = state.dialect ? "Automatic" : dialect === "sil" ? "SIL (auto)" : "LLVM IR (auto)";
  pipeline.showError("");
  pipeline.showMenu(passes, dialect);
  pipeline.showFunctions(run.result.functions, trace?.name);
  pipeline.showSteps(trace, step, state.hideUnchanged);
  editor.diagnose(warnings, remedy);
  editor.link(trace);
  if (trace !== traced) {
    // Ids belong to one function of one run.
    if (editor.view.hasFocus) editor.selectAtCaret();
    else pointer.select(undefined);
    if (trace?.name !== traced?.name && !editor.view.hasFocus) editor.revealFunction();
    traced = trace;
  }
  reasons.show(trace, step, view === "output" ? stats : undefined);
  result.showObstacle();
  await result.show(run, trace, { ...state, step, view }, work);
  performance.clearMeasures("result");
  performance.measure("result", { start });
}

function showFailure(error: unknown): void {
  const { kind = "internal", diagnostics = [] } = error instanceof OptletError ? error : {};
  const { message } = error as Error;
  editor.diagnose(diagnostics, remedy);
  editor.link(undefined);
  pipeline.showError(kind === "usage" ? message : "");
  if (kind === "internal") result.showObstacle(message, button("Try again", refresh));
  else result.showObstacle(`No new result: the ${kind === "usage" ? "pipeline" : "input"} has an error.`);
}

function remedy({ message }: Diagnostic): Action | undefined {
  return message.includes("-ignore-optnone") ? ["Ignore optnone", () => update({ ignoreOptnone: true })] : undefined;
}

Pane.onOtherFunction = (name) => {
  if (name !== traced?.name && run?.result.functions.includes(name)) update({ function: name });
};
for (const name of switches) part(name).onchange = () => update({ [name]: part<HTMLInputElement>(name).checked });
part("dialect").onchange = () => update({ dialect: part<HTMLSelectElement>("dialect").value });

part("share").onclick = async () => {
  editor.flush();
  const url = await session.share();
  const caution = url.length > 30_000 ? ` At ${Math.round(url.length / 1000)} KB it is too long for some apps.` : "";
  try {
    await navigator.clipboard.writeText(url);
    notify("link", `The link is copied. It holds the whole input; nothing was uploaded.${caution}`);
  } catch {
    notify("link", `The link is in the address bar, ready to copy.${caution}`);
  }
};

addEventListener("keydown", (event) => {
  const typing = (event.composedPath()[0] as Element).closest('[aria-label="Input IR"], select, input:not([type])');
  const by = { "[": -1, "]": 1 }[event.key];
  if (by && !typing && !event.metaKey && (!event.ctrlKey || event.altKey)) pipeline.move(by);
  if (event.key === "Escape" && !event.defaultPrevented) pointer.select(undefined);
});
addEventListener("beforeunload", (event) => {
  editor.flush();
  if (isUnsaved()) event.preventDefault();
});
addEventListener("pagehide", () => editor.flush());
addEventListener("visibilitychange", () => editor.flush());
addEventListener("hashchange", () => session.load());

acceptFiles((source) => session.open({ ...defaults, source }));
setUpGallery((state) => session.open(state));
setUpDivider();
session.load();
// Without HTTPS, or where it is blocked, the page works but is not kept for use offline.
navigator.serviceWorker?.register("offline.js").catch(() => {});
