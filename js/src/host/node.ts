import { readFileSync } from "node:fs";

function read(): Uint8Array<ArrayBuffer> {
  return readFileSync(new URL("./optlet.wasm", import.meta.url));
}

export function loadBundled(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(read());
}

export function loadBundledSync(): WebAssembly.Module {
  return new WebAssembly.Module(read());
}

export const resetsUnreadUploads = false;
