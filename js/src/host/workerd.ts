// A Worker may not compile code at run time: the platform compiles this import.
import module from "./optlet.wasm";

export function loadBundledSync(): WebAssembly.Module {
  return module;
}

export { loadBundledSync as loadBundled };

export const resetsUnreadUploads = true;
