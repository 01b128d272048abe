import { internalError, OptletError, usageError } from "./error.js";
import { createWasi } from "./wasi.js";
import type { Failure } from "./wire.js";

/** IR, as text or as UTF-8. */
export type Source = string | ArrayBufferView | ArrayBuffer;

/** How many of a module's functions are done. */
export interface Progress {
  done: number;
  total: number;
}

export type Operation = "optimize" | "inspect" | "verify" | "catalog" | "command";

/** A reply's JSON, and the texts beside it, which are views of memory that the next call overwrites. */
export type Reply<Json> = [json: Json, ir: Uint8Array, ...texts: Uint8Array[]];

type Exports = Record<Operation, (requestSize: number, sourceSize: number) => number> & {
  memory: WebAssembly.Memory;
  _initialize(): void;
  input(size: number): number;
  report_progress(): void;
  limit_memory(size: number): void;
};

export interface Settings {
  onProgress?: (progress: Progress) => void;
  /** A call that needs more linear memory than this, in bytes, fails with `outOfMemory`. */
  memoryLimit?: number;
}

export const outOfMemory = "internal error: fatal error: out of memory";

/** Linear memory never shrinks, so an instance is replaced to give it back. */
const dropAfterCall = 96 << 20;
/** Up to `dropAfterCall`, an instance above this size is kept only while inputs stay large. */
const dropBeforeSmallCall = 24 << 20;
const memoryPerSourceByte = 32;
/** The module refuses a source of this size, so it need not see more. */
export const tooLarge = 2 ** 30 + 1;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function decode(bytes: Uint8Array | undefined): string {
  return decoder.decode(bytes);
}

/** Calls the module's exports, and replaces the instance after a trap or a huge input. */
export class Reactor {
  readonly #module: WebAssembly.Module;
  readonly #settings: Settings;
  #instance: Exports | undefined;
  /** What Go's runtime says as it dies. */
  #lastWords = "";

  constructor(module: WebAssembly.Module, settings: Settings = {}) {
    this.#module = module;
    this.#settings = settings;
    this.#instance = this.#start();
  }

  /** The size of linear memory, in bytes. */
  get memorySize(): number {
    return this.#instance?.memory.buffer.byteLength ?? 0;
  }

  call<Json extends object>(operation: Operation, options: object | undefined, source: Source): Reply<Json> {
    const request = encoder.encode(JSON.stringify(options));
    const text = typeof source === "string" ? source : asBytes(source);
    if (this.memorySize > Math.max(dropBeforeSmallCall, text.length * memoryPerSourceByte)) this.#instance = undefined;
    const [json, ...texts] = this.#exchange(operation, request, text);
    const reply: Json | Failure = JSON.parse(decode(json));
    if ("error" in reply) throw new OptletError(reply);
    return [reply, ...texts] as Reply<Json>;
  }

  #exchange(operation: Operation, request: Uint8Array, source: string | Uint8Array): Uint8Array[] {
    try {
      const instance = this.#instance ?? this.#start();
      this.#instance = undefined; // until the call has returned
      const address = instance[operation](request.length, write(instance, request, source));
      if (instance.memory.buffer.byteLength <= dropAfterCall) this.#instance = instance;
      return split(instance.memory.buffer, address >>> 0);
    } catch (cause) {
      throw internalError(/^(?:fatal error|panic): .*/m.exec(this.#lastWords)?.[0] ?? String(cause), cause);
    }
  }

  #start(): Exports {
    this.#lastWords = "";
    let view: DataView | undefined;
    const imports = createWasi({
      memory: () => {
        if (view?.buffer !== instance.memory.buffer) view = new DataView(instance.memory.buffer);
        return view;
      },
      write: (descriptor, bytes) => this.#receive(descriptor, bytes),
    });
    const instance = new WebAssembly.Instance(this.#module, imports).exports as Exports;
    instance._initialize();
    if (this.#settings.onProgress) instance.report_progress();
    if (this.#settings.memoryLimit) instance.limit_memory(Math.min(this.#settings.memoryLimit, 2 ** 32 - 1));
    return instance;
  }

  #receive(descriptor: number, bytes: Uint8Array): void {
    if (descriptor === 1) {
      const counts = new DataView(bytes.buffer, bytes.byteOffset);
      this.#settings.onProgress?.({ done: counts.getUint32(0, true), total: counts.getUint32(4, true) });
    } else if (this.#lastWords.length < 4096) {
      this.#lastWords += decode(bytes);
    }
  }
}

function asBytes(source: unknown): Uint8Array {
  let bytes: Uint8Array;
  if (ArrayBuffer.isView(source)) bytes = new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  else if (source instanceof ArrayBuffer) bytes = new Uint8Array(source);
  else throw usageError(`the source must be a string or bytes, not ${source === null ? "null" : typeof source}`);
  return bytes.subarray(0, tooLarge);
}

/** Puts a request and its source straight into linear memory, and returns the source's size. */
function write(instance: Exports, request: Uint8Array, source: string | Uint8Array): number {
  const reserve = (size: number): Uint8Array => {
    const address = instance.input(request.length + size) >>> 0;
    const room = new Uint8Array(instance.memory.buffer, address, request.length + size);
    room.set(request);
    return room.subarray(request.length);
  };
  if (typeof source !== "string") {
    reserve(source.length).set(source);
    return source.length;
  }
  // IR is nearly all ASCII. If the slack is not enough, what is left takes at most 3 bytes a unit.
  const { read, written } = encoder.encodeInto(source, reserve(source.length + (source.length >> 6) + 64));
  if (read === source.length) return written;
  return encoder.encodeInto(source, reserve(written + 3 * (source.length - read))).written;
}

/** Returns the parts of the reply at an address. */
function split(memory: ArrayBuffer, address: number): Uint8Array[] {
  const view = new DataView(memory);
  const parts: Uint8Array[] = [];
  for (let count = view.getUint32(address, true), at = address + 4; count > 0; count--) {
    const size = view.getUint32(at, true);
    parts.push(new Uint8Array(memory, at + 4, size));
    at += 4 + size;
  }
  return parts;
}
