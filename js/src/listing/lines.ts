// A function's text as lines that know their values, and the names that those lines define.
import type { Listing } from "../wire.js";
import { type Token, tokenize } from "./tokens.js";

export interface Line {
  text: string;
  /** The id of the line's label or instruction, or zero. */
  value: number;
  /** The line of the input that it came from, or zero. */
  input: number;
}

/** Where a name comes from: the line's value, and which of that line's names it is. */
export interface Definition {
  value: number;
  position: number;
}

export type Definitions = Map<string, Definition>;

export function linesOf({ text, values, lines }: Listing): Line[] {
  const texts = text.split("\n");
  return values.map((value, i) => ({ text: texts[i] ?? "", value, input: lines[i] ?? 0 }));
}

/** The name that a token refers to, or "". `%exit` and `exit:` are one name. */
export function nameOf({ kind, text }: Token): string {
  return kind === "local" ? text.slice(1) : kind === "label" ? text : "";
}

/** Finds the results, labels and block arguments. An LLVM function's parameters are left out: they keep their names. */
export function definitionsOf(lines: Line[], tokensOf = (line: Line) => tokenize(line.text)): Definitions {
  const definitions: Definitions = new Map();
  for (const line of lines) {
    if (!line.value) continue;
    const tokens = tokensOf(line);
    const isLabel = tokens[0]?.kind === "label";
    const end = isLabel ? tokens.length : tokens.findIndex((token) => token.text === "=" || token.kind === "opcode");
    let position = 0;
    for (const token of tokens.slice(0, Math.max(end, 0))) {
      const name = nameOf(token);
      if (name) definitions.set(name, { value: line.value, position: position++ });
    }
  }
  return definitions;
}

/** Returns the name, without "@", of the function whose definition a line opens. */
export function functionNamed(text: string): string | undefined {
  return /^\s*(?:define|sil) (?:"[^"]*"|[^"@])*@("[^"]*"|[^\s(:]+)/.exec(text)?.[1];
}

/** Returns the index in a module's lines at which a function's listing starts, or -1. */
export function findFunction(module: string[], lines: Line[]): number {
  const header = lines.findIndex((line) => functionNamed(line.text));
  const name = functionNamed(lines[header]?.text ?? "");
  const found = name ? module.findIndex((text) => text.includes(name) && functionNamed(text) === name) : -1;
  return found < 0 ? -1 : found - header;
}
