// The type of "optlet/optlet.wasm", in hosts whose imports compile a module, as workerd's do.
declare const module: WebAssembly.Module;
export default module;
