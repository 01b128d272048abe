import { resetsUnreadUploads } from "#host";
import { bindCalls } from "./calls.js";
import { compile, once, type Wasm } from "./compile.js";
import { OptletError } from "./error.js";
import { linger } from "./linger.js";
import { decode, outOfMemory, Reactor, type Source } from "./reactor.js";
import type * as wire from "./wire.js";

export interface HandlerOptions {
  /** The largest body, in bytes. The default is 2 MiB. A call may use 32 times as much memory, and at least 64 MiB. */
  maxBodySize?: number | undefined;
  /** The origins whose pages may call, such as "https://example.com", or "*" for any. The default is none. */
  allowedOrigins?: readonly string[] | undefined;
  /** What stands before each route, such as "/api". */
  basePath?: string | undefined;
  /** Defaults to the module that ships with the package. */
  wasm?: Wasm | undefined;
}

export interface Handler {
  fetch(request: Request): Promise<Response>;
}

const defaultBodySize = 2 << 20;
const methods = new Map([
  ["/optimize", "POST"],
  ["/inspect", "POST"],
  ["/verify", "POST"],
  ["/passes", "GET"],
]);
/** In a query, every other option is a switch. */
const textOptions = ["passes", "dialect", "view", "function"];

/** A request that is refused before it reaches the optimizer. */
class Refusal extends OptletError {
  readonly status: number;

  constructor(status: number, message: string) {
    super({ error: message, kind: "usage", diagnostics: [] });
    this.status = status;
  }
}

/** Returns a `fetch` handler for Workers, Deno, Bun and any other host with `Request` and `Response`. */
export function createHandler(options: HandlerOptions = {}): Handler {
  const { maxBodySize = defaultBodySize, allowedOrigins = [], basePath = "" } = options;
  // One huge function can need far more than its size, so the limit on the body alone would not keep a Worker alive.
  const memoryLimit = 32 * Math.max(maxBodySize, defaultBodySize);
  const start = once(async () => new Reactor(await compile(options.wasm), { memoryLimit }));

  async function route(request: Request, headers: Headers): Promise<Response> {
    const url = new URL(request.url);
    const path = url.pathname.startsWith(basePath) ? url.pathname.slice(basePath.length) : "";
    const method = methods.get(path);
    if (!method)
      throw new Refusal(404, "no such route; use POST /optimize, POST /inspect, POST /verify or GET /passes");
    if (request.method === "OPTIONS" && headers.has("access-control-allow-origin")) {
      headers.set("access-control-allow-methods", method);
      headers.set("access-control-allow-headers", "content-type");
      return new Response(null, { status: 204, headers });
    }
    if (request.method !== method) {
      headers.set("allow", method);
      throw new Refusal(405, `use ${method} for ${path}`);
    }
    if (path === "/passes") return Response.json(bindCalls(await start()).listPasses(), { headers });
    const call = readCall(request, url.searchParams, await readBody(request, maxBodySize));
    try {
      return answer(await start(), path, call, headers);
    } catch (error) {
      if (!(error instanceof OptletError) || error.message !== outOfMemory) throw error;
      throw new Refusal(413, `the work needs too much memory: the limit is ${memoryLimit} bytes`);
    }
  }

  return {
    async fetch(request) {
      const headers = commonHeaders(request.headers.get("origin"), allowedOrigins);
      try {
        return await route(request, headers);
      } catch (error) {
        if (!(error instanceof OptletError)) throw error;
        const { status = error.kind === "internal" ? 500 : 400 } = error as Partial<Refusal>;
        const response = Response.json(error, { status, headers });
        return resetsUnreadUploads && status > 400 && status < 500 ? linger(response, request.body) : response;
      }
    },
  };
}

function commonHeaders(origin: string | null, allowedOrigins: readonly string[]): Headers {
  const headers = new Headers({ "x-content-type-options": "nosniff" });
  if (allowedOrigins.length > 0) headers.set("vary", "origin");
  const allowed = allowedOrigins.find((choice) => choice === "*" || choice === origin);
  if (allowed) {
    headers.set("access-control-allow-origin", allowed);
    headers.set("access-control-expose-headers", "optlet-warnings");
  }
  return headers;
}

/** Reads no further than the limit, whether or not the request declares its length. */
async function readBody(request: Request, limit: number): Promise<Uint8Array> {
  const tooLarge = (): Refusal => new Refusal(413, `the body is too large: the limit is ${limit} bytes`);
  if (Number(request.headers.get("content-length")) > limit) throw tooLarge();
  let body = new Uint8Array();
  let size = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    const end = size + chunk.length;
    if (end > limit) throw tooLarge();
    if (end > body.length) {
      const larger = new Uint8Array(Math.min(Math.max(end, 2 * size), limit));
      larger.set(body);
      body = larger;
    }
    body.set(chunk, size);
    size = end;
  }
  return body.subarray(0, size);
}

interface Call {
  source: Source;
  options: Record<string, unknown>;
  wantsJson: boolean;
}

function readCall(request: Request, query: URLSearchParams, body: Uint8Array): Call {
  const options = Object.fromEntries([...query].map(([name, value]) => [name, readOption(name, value)]));
  const namesJson = (header: string): boolean => /^application\/json\b/i.test(request.headers.get(header) ?? "");
  if (!namesJson("content-type")) return { source: body, options, wantsJson: namesJson("accept") };
  try {
    const { source, ...rest } = JSON.parse(decode(body));
    if (typeof source === "string") return { source, options: { ...options, ...rest }, wantsJson: true };
  } catch {
    // refused below
  }
  throw new Refusal(400, 'a JSON body must be an object with the IR as the string "source"');
}

function readOption(name: string, value: string): string | boolean {
  if (textOptions.includes(name)) return value;
  if (["", "1", "true"].includes(value)) return true;
  return ["0", "false"].includes(value) ? false : value;
}

/** This never waits, so no other request can run between the call and the copy of its reply. */
function answer(reactor: Reactor, path: string, { source, options, wantsJson }: Call, headers: Headers): Response {
  const optlet = bindCalls(reactor);
  if (path === "/inspect") return Response.json(optlet.inspect(source, options), { headers });
  if (path === "/verify") {
    const diagnostics = optlet.verify(source, options);
    const [first] = diagnostics;
    if (first?.severity !== "error") return Response.json({ diagnostics }, { headers });
    const error = `${first.line}:${first.column}: error: ${first.message}`;
    throw new OptletError({ error, kind: "input", diagnostics });
  }
  if (wantsJson) return Response.json(optlet.optimize(source, options), { headers });
  const [{ warnings }, output] = reactor.call<wire.OptimizeReply>("optimize", options, source);
  headers.set("content-type", "text/plain; charset=utf-8");
  headers.set("optlet-warnings", String(warnings.length));
  return new Response(output.slice(), { headers });
}

const handler: Handler = createHandler();
export default handler;
