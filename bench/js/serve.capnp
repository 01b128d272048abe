using Workerd = import "/workerd/workerd.capnp";

# The package's handler, on a free port.
const serving :Workerd.Config = (
  sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "optlet")],
  services = [
    (name = "optlet", worker = (
      compatibilityDate = "2025-09-01",
      modules = [
        (name = "worker.js", esModule = embed "../../js/dist/worker.workerd.js"),
        (name = "optlet.wasm", wasm = embed "../../js/dist/optlet.wasm"),
      ],
    )),
  ],
);
