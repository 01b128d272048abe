import { createOptlet } from "optlet";
import { measure } from "./measure.js";

await measure(process.argv[2], createOptlet);
