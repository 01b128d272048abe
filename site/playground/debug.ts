// Hides debug information from listings. The optimizer still sees it.
import type { Line } from "../../js/src/listing/lines.js";

const debugLine =
  /^\s*(?:#dbg_|(?:tail )?call void @llvm\.dbg\.|debug_(?:value|step)\b|sil_scope |!\d+ = (?:distinct )?!DI|!llvm\.dbg\.)/;
const debugSuffix = /,? !(?:dbg|DIAssignID) !\d+|, loc (?:\* )?"[^"]*":\d+:\d+|, scope \d+/g;

export function isDebug(line: Line): boolean {
  return debugLine.test(line.text);
}

export function stripDebug(text: string): string {
  return text.replace(debugSuffix, "");
}

export function withoutDebug<L extends Line>(lines: L[]): L[] {
  return lines.filter((line) => !isDebug(line)).map((line) => ({ ...line, text: stripDebug(line.text) }));
}
