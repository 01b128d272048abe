// measure.capnp names these modules.
import { createOptlet } from "./index.js";
import { measure } from "./measure.js";

export default { test: () => measure("http://bench", createOptlet) };
