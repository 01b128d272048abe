using Workerd = import "/workerd/workerd.capnp";

# `workerd test` runs the service "measure", whose requests all go to "bench".
const measuring :Workerd.Config = (
  services = [
    (name = "bench", external = (http = ())),
    (name = "measure", worker = (
      compatibilityDate = "2025-09-01",
      globalOutbound = "bench",
      modules = [
        (name = "workerd.js", esModule = embed "workerd.js"),
        (name = "measure.js", esModule = embed "measure.js"),
        (name = "index.js", esModule = embed "../../js/dist/index.workerd.js"),
        (name = "optlet.wasm", wasm = embed "../../js/dist/optlet.wasm"),
      ],
    )),
  ],
);
