// The playground's state, and the fragment of a URL that holds it. docs/playground.md specifies the format, which every
// later release must still open.

export interface State {
  source: string;
  /** The pipeline; "" is the default one. */
  passes: string;
  /** "llvm" or "sil"; "" lets the text decide. */
  dialect: string;
  ignoreOptnone: boolean;
  /** The function that is shown; "" is the first. */
  function: string;
  /** 0 is the input, n the nth pass, and -1 the whole pipeline. */
  step: number;
  /** "diff", "output", or the name of a view. */
  view: string;
  /** The view's variants that are shown side by side, with commas between them; "" lets the page choose. */
  variants: string;
  hideUnchanged: boolean;
  hideDebug: boolean;
  sideBySide: boolean;
}

export const defaults: State = {
  source: "",
  passes: "",
  dialect: "",
  ignoreOptnone: false,
  function: "",
  step: -1,
  view: "diff",
  variants: "",
  hideUnchanged: false,
  hideDebug: false,
  sideBySide: false,
};

/** The most bytes that a link may unpack to. */
const largestState = 64 << 20;

/** Its message ends a sentence that starts "This link" or "The draft". */
export class UnreadableState extends Error {
  constructor(message = "is damaged or cut short") {
    super(message);
  }
}

export function checkVersion(version: unknown): void {
  if (typeof version === "number" && version > 1) throw new UnreadableState("comes from a later release of optlet");
  if (version !== 1) throw new UnreadableState();
}

/** Fills in missing fields, and ignores unknown ones. */
export function readState(json: unknown): State {
  const given = Object(json) as Record<string, unknown>;
  const fields = Object.entries(defaults).map(([key, fallback]) => [key, given[key] ?? fallback, fallback]);
  const mistyped = fields.some(([, value, fallback]) => typeof value !== typeof fallback);
  if (mistyped || typeof given.source !== "string") throw new UnreadableState();
  return Object.fromEntries(fields);
}

/** Returns a fragment, without its "#". */
export async function encodeLink(state: Partial<State> & { source: string }): Promise<string> {
  const fields = Object.entries(state).filter(([key, value]) => key === "source" || value !== defaults[key as "step"]);
  const json = new Blob([JSON.stringify(Object.fromEntries(fields))]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  let binary = "";
  for (const byte of new Uint8Array(packed)) binary += String.fromCharCode(byte);
  return `v1.${btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Reads a fragment, or throws `UnreadableState`. */
export async function decodeLink(fragment: string): Promise<State> {
  const [, version, data = ""] = /^#?v(\d+)\.([-\w]*)/.exec(fragment) ?? [];
  checkVersion(Number(version));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > largestState) throw new Error();
      stream.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    return readState(await new Response(json).json());
  } catch {
    throw new UnreadableState(size > largestState ? "holds more than 64 MB" : undefined);
  }
}
