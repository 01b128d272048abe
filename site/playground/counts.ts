// Counts what a function is made of, from its text.
import type { Line } from "../../js/src/listing/lines.js";
import { isDebug } from "./debug.js";

export type Counts = Record<"instructions" | "blocks" | "slots" | "loads" | "stores" | "phis", number>;

const counted: Record<string, keyof Counts> = {
  alloca: "slots",
  alloc_stack: "slots",
  load: "loads",
  load_borrow: "loads",
  store: "stores",
  store_borrow: "stores",
  phi: "phis",
};

export function count(lines: Line[]): Counts {
  const counts = { instructions: 0, blocks: 0, slots: 0, loads: 0, stores: 0, phis: 0 };
  let last = 0;
  for (const line of lines) {
    if (!line.value || line.value === last || isDebug(line)) continue;
    const opcode = /^\s+(?:[%(](?:"[^"]*"|[^="])*= )?(\w+)/.exec(line.text)?.[1];
    if (!opcode && /^\s*(?:;|\/\/|$)/.test(line.text)) continue;
    // LLVM's entry block may have no label.
    if (!opcode || !last) counts.blocks++;
    if (opcode) counts.instructions++;
    if (opcode && Object.hasOwn(counted, opcode)) counts[counted[opcode] as keyof Counts]++;
    last = line.value;
  }
  return counts;
}
