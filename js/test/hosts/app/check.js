// What every host must manage. Each check returns "ok", or throws.
import { invalid, moduleOfSize, promotable, promoted } from "./samples.js";

function expect(got, want) {
  if (got !== want) throw new Error(`got ${String(got).slice(0, 200)}, want ${String(want).slice(0, 200)}`);
}

export async function checkCalls({ optimize, inspect, verify, listPasses }, OptletError) {
  const [text, bytes] = await Promise.all([
    optimize(`; 名前\n${promotable()}`),
    optimize(new TextEncoder().encode(promotable("g"))),
  ]);
  expect(text.output, `; 名前\n${promoted()}`);
  expect(bytes.output, promoted("g"));
  const error = await (async () => optimize(invalid))().catch((error) => error);
  expect(error instanceof OptletError && error.diagnostics[0].line, 2);
  expect((await verify(invalid)).length, 1);
  expect((await inspect(promotable(), { view: "cfg" })).nodes.length, 1);
  // The reader recurses on the host's stack, to the limit on nesting.
  const nested = (levels) => `@g = global i64 ${"add (i64 1, i64 ".repeat(levels)}1${")".repeat(levels)}`;
  expect((await verify(nested(256))).length, 0);
  expect((await verify(nested(10_000)))[0].message, "this nests too deeply: the limit is 256 levels");
  expect((await listPasses())[0].name, "default");
  return "ok";
}

export async function checkBackground({ createBackgroundOptlet, OptletError }) {
  const optlet = createBackgroundOptlet();
  await checkCalls(optlet, OptletError);

  let last;
  await optlet.optimize(promotable("f") + promotable("g"), { onProgress: (progress) => (last = progress) });
  expect(JSON.stringify(last), '{"done":2,"total":2}');

  // One call is aborted as it runs, and one as it waits; the third must not suffer.
  const [running, waiting] = [new AbortController(), new AbortController()];
  const stop = ({ done, total }) => done < total && running.abort("while running");
  const calls = [
    optlet.optimize(moduleOfSize(4 << 20), { signal: running.signal, onProgress: stop }),
    optlet.optimize(promotable(), { signal: waiting.signal }),
    optlet.optimize(promotable(), { signal: AbortSignal.abort("beforehand") }),
    optlet.optimize(promotable("last")),
  ];
  waiting.abort("while waiting");
  const outcomes = (await Promise.allSettled(calls)).map(({ reason, value }) => reason ?? value.output);
  expect(outcomes.join(), `while running,while waiting,beforehand,${promoted("last")}`);

  const unfinished = optlet.optimize(promotable()).catch((error) => error.name);
  optlet.close();
  expect(await unfinished, "AbortError");
  return "ok";
}
