// Makes the calls that the lines of the standard input ask for, and prints what each one cost.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { WASI } from "node:wasi";

// The npm package would replace an instance that has grown large, so this uses the exports.
const module = new WebAssembly.Module(readFileSync(process.argv[2]));
const instances = new Map();

function start(path) {
  const wasi = new WASI({ version: "preview1" });
  const instance = new WebAssembly.Instance(module, wasi.getImportObject());
  wasi.initialize(instance);
  return { exports: instance.exports, source: readFileSync(path) };
}

function call({ exports, source }, operation, options) {
  const request = Buffer.from(JSON.stringify(options));
  const bytesAt = (address) => Buffer.from(exports.memory.buffer, address >>> 0);
  const before = process.cpuUsage();
  const room = bytesAt(exports.input(request.length + source.length));
  room.set(request);
  room.set(source, request.length);
  const reply = bytesAt(exports[operation](request.length, source.length));
  const { user, system } = process.cpuUsage(before);
  const json = reply.toString("utf8", 8, 8 + Math.min(reply.readUint32LE(4), 400));
  if (json.startsWith('{"error"')) throw new Error(json);
  return { nanoseconds: 1000 * (user + system), memory: exports.memory.buffer.byteLength };
}

let current;
for await (const line of createInterface({ input: process.stdin })) {
  const { job, path, operation, options } = JSON.parse(line);
  if (job !== current) {
    current = job;
    instances.clear();
    globalThis.gc();
  }
  try {
    if (!instances.has(path)) instances.set(path, start(path));
    console.log(JSON.stringify(call(instances.get(path), operation, options)));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }));
  }
}
