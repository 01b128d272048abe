import * as optlet from "optlet";
import { checkCalls } from "./check.js";

checkCalls(optlet, optlet.OptletError).catch(String).then(postMessage);
