// The package's handler, which also tells how much linear memory it has, and takes a configuration.
import handler, { createHandler } from "optlet/worker";

let memory;
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const instance = new Instance(...args);
    memory = instance.exports.memory;
    return instance;
  },
});

let configured;

export default {
  fetch(request, { configuration }) {
    if (request.url.endsWith("/memory")) return Response.json(memory.buffer.byteLength);
    if (!configuration) return handler.fetch(request);
    configured ??= createHandler(configuration);
    return configured.fetch(request);
  },
};
