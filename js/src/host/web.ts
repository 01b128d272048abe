// The build points "#host" at one of the files in this folder. Each has these exports.
import { usageError } from "../error.js";

/** Returns the module that ships with the package, or a response that holds it. */
export function loadBundled(): WebAssembly.Module | Promise<WebAssembly.Module | Response> {
  // Bundlers find the file by this exact form.
  return fetch(new URL("./optlet.wasm", import.meta.url));
}

export function loadBundledSync(): WebAssembly.Module {
  throw usageError("a browser cannot load the module synchronously; pass `wasm`, or use createOptlet");
}

/** Whether the host's HTTP server closes the socket under a client whose upload was refused. */
export const resetsUnreadUploads: boolean = false;
