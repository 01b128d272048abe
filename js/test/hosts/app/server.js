// Deno and Bun have Web Workers, and serve a fetch handler as it is.
import * as background from "optlet/background";
import handler from "optlet/worker";
import { checkBackground } from "./check.js";
import { promotable, promoted } from "./samples.js";

const response = await handler.fetch(new Request("http://localhost/optimize", { method: "POST", body: promotable() }));
console.log((await response.text()) === promoted() && (await checkBackground(background)));
