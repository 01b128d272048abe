import * as optlet from "optlet";
import * as background from "optlet/background";
import { checkBackground, checkCalls } from "./check.js";

globalThis.verdicts = Promise.all([
  checkCalls(optlet, optlet.OptletError),
  checkBackground(background),
  new Promise((resolve, reject) => {
    const worker = new Worker(new URL("./bundled-worker.js", import.meta.url), { type: "module" });
    Object.assign(worker, { onmessage: ({ data }) => resolve(data), onerror: reject });
  }),
]);
