/** Does the tasks that the server at an origin gives, with one instance, until the host is stopped. */
export async function measure(origin, createOptlet) {
  const optlet = await createOptlet();
  let source;
  for (let outcome = {}; ; ) {
    const task = await (await fetch(`${origin}/next`, { method: "POST", body: JSON.stringify(outcome) })).json();
    source = task.source ?? source;
    try {
      const start = performance.now();
      for (let i = 0; i < task.count; i++) optlet[task.operation](source, task.options);
      outcome = { milliseconds: performance.now() - start };
    } catch (error) {
      outcome = { error: String(error) };
    }
  }
}
