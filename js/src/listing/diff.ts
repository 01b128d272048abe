// Compares two listings of a function by the identity of their values. Lines are paired by id, and names are replaced
// by the ids that they stand for, so renumbering is no change.
import { definitionsOf, type Line, nameOf } from "./lines.js";
import { type Token, tokenize } from "./tokens.js";

export type Change = "same" | "changed" | "removed" | "added" | "moved";

export interface Side extends Line {
  /** In a changed line, the offsets between which it differs from its partner. */
  differs?: [from: number, to: number];
}

/** A line that moved has two pairs, each with one side. */
export interface Pair {
  change: Change;
  before?: Side;
  after?: Side;
}

interface Keyed {
  line: Line;
  key: string;
  tokens: Token[];
  /** The tokens, with ids for names. */
  meaning: string[];
}

export function diff(before: Line[], after: Line[]): Pair[] {
  const [old, next] = [keyLines(before), keyLines(after)];
  const oldIndex = new Map(old.map(({ key }, i) => [key, i]));
  const survivors = new Set(next.map(({ key }) => key));
  const partners = next.map(({ key }) => oldIndex.get(key) ?? -1);
  const anchors = longestRise(partners);
  const pairs: Pair[] = [];
  let [i, j] = [0, 0];
  for (const anchor of [...anchors, next.length]) {
    const partner = partners[anchor] ?? old.length;
    for (const { key, line } of old.slice(i, partner)) {
      pairs.push({ change: survivors.has(key) ? "moved" : "removed", before: line });
    }
    for (const { key, line } of next.slice(j, anchor)) {
      pairs.push({ change: oldIndex.has(key) ? "moved" : "added", after: line });
    }
    const [a, b] = [old[partner], next[anchor]];
    if (a && b) pairs.push(compare(a, b));
    [i, j] = [partner + 1, anchor + 1];
  }
  return pairs;
}

/** A line with no value of its own, such as a blank one, is known by the next value and its distance from it. */
function keyLines(lines: Line[]): Keyed[] {
  const code = new Map(lines.map((line) => [line, tokenize(line.text).filter(({ kind }) => kind !== "comment")]));
  const definitions = definitionsOf(lines, (line) => code.get(line) ?? []);
  const header = lines.findIndex((line) => line.value);
  const keyed: Keyed[] = [];
  let [owner, distance] = [0, 0];
  for (const [i, line] of [...lines.entries()].reverse()) {
    if (line.value && line.value !== owner) [owner, distance] = [line.value, 0];
    const tokens = code.get(line) ?? [];
    const meaning = tokens.map((token) => {
      const definition = definitions.get(nameOf(token));
      return definition ? `${definition.value} ${definition.position}` : token.text;
    });
    keyed.push({ line, key: i < header ? `header ${i}` : `${owner} ${distance++}`, tokens, meaning });
  }
  return keyed.reverse();
}

function compare(a: Keyed, b: Keyed): Pair {
  const shorter = Math.min(a.meaning.length, b.meaning.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a.meaning[head] === b.meaning[head]) head++;
  if (head === a.meaning.length && head === b.meaning.length) return { change: "same", before: a.line, after: b.line };
  while (head + tail < shorter && a.meaning.at(-1 - tail) === b.meaning.at(-1 - tail)) tail++;
  const side = ({ line, tokens }: Keyed): Side => {
    const middle = tokens.slice(head, tokens.length - tail);
    const [first, last] = [middle[0], middle.at(-1)];
    return first && last ? { ...line, differs: [first.from, last.from + last.text.length] } : line;
  };
  return { change: "changed", before: side(a), after: side(b) };
}

/** Returns the positions of a longest rising subsequence, by patience sorting. Negative numbers take no part. */
function longestRise(numbers: number[]): number[] {
  const tops: number[] = [];
  const previous: (number | undefined)[] = [];
  numbers.forEach((number, position) => {
    if (number < 0) return;
    let [low, high] = [0, tops.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((numbers[tops[middle] as number] as number) < number) low = middle + 1;
      else high = middle;
    }
    previous[position] = tops[low - 1];
    tops[low] = position;
  });
  const rise: number[] = [];
  for (let position = tops.at(-1); position !== undefined; position = previous[position]) rise.push(position);
  return rise.reverse();
}
