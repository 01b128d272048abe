import * as optlet from "optlet";
import { checkCalls } from "./check.js";

console.log(await checkCalls(optlet, optlet.OptletError));
