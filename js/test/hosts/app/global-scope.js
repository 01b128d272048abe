import "./barren.js";
import { createOptletSync, OptletError, optimize } from "optlet";
import { checkCalls } from "./check.js";
import { moduleOfSize, promoted } from "./samples.js";

// This is large enough for Go's collector to run.
const optlet = createOptletSync();
const { output } = optlet.optimize(moduleOfSize(1 << 20));

export default {
  async fetch() {
    const right = output === moduleOfSize(1 << 20, promoted) && (await optimize("")).output === "";
    return new Response(right && (await checkCalls(optlet, OptletError)));
  },
};
