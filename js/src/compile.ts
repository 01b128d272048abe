import { loadBundled } from "#host";

type Loaded = WebAssembly.Module | BufferSource | Response;

/** The optimizer's WebAssembly module: compiled, as bytes, as a response, or as a URL to fetch. */
export type Wasm = Loaded | Promise<Loaded> | URL | string;

/** Compiles a module or, given none, the one that ships with the package. That one is compiled once. */
export function compile(wasm?: Wasm): Promise<WebAssembly.Module> {
  return wasm === undefined ? compileBundled() : compileGiven(wasm);
}

const compileBundled = once(async () => compileGiven(loadBundled()));

async function compileGiven(wasm: Wasm): Promise<WebAssembly.Module> {
  const loaded = await (typeof wasm === "string" || wasm instanceof URL ? fetch(wasm) : wasm);
  if (loaded instanceof WebAssembly.Module) return loaded;
  // Naming Response would make Node load its whole HTTP client.
  if (!("headers" in loaded)) return WebAssembly.compile(loaded);
  const { ok, status, url, headers } = loaded as Response;
  const type = headers.get("content-type");
  // A development server answers with its index page for a file that it lacks.
  if (!ok || type?.startsWith("text/html")) {
    throw new Error(`optlet could not load its WebAssembly module from ${url}: got ${ok ? "a web page" : status}`);
  }
  if (type === "application/wasm") return WebAssembly.compileStreaming(loaded);
  return WebAssembly.compile(await (loaded as Response).arrayBuffer());
}

/** Shares one run of `start` among all callers. After a failure, the next call tries again. */
export function once<T>(start: () => Promise<T>): () => Promise<T> {
  let running: Promise<T> | undefined;
  return () => {
    running ??= start().catch((error: unknown) => {
      running = undefined;
      throw error;
    });
    return running;
  };
}
