const optlet = require("optlet");

import("./check.js").then(async ({ checkCalls }) => console.log(await checkCalls(optlet, optlet.OptletError)));
