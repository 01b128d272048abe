// Splits one line of LLVM IR or SIL into tokens. The two dialects' spellings do not clash, and no token spans lines.

const name = String.raw`(?:[-\w$.\u0080-\uffff]+|"[^"]*")`;

/** Each kind of token, in the order in which they are tried. */
const patterns = {
  comment: "(?:;|//).*",
  label: String.raw`^${name}(?=:)|\bbb\d+\b`,
  string: String.raw`c?"[^"\\]*(?:\\.[^"\\]*)*"?`,
  local: `%${name}`,
  global: `@${name}`,
  metadata: String.raw`[!#][-\w.]+`,
  type: String.raw`\$\*?[\w.]*|\b(?:i\d+|ptr|void|half|bfloat|float|double|fp128|x86_fp80|label|token)\b`,
  number: String.raw`-?\d[\w.]*(?:[-+]\d+)?|\b(?:true|false|null|undef|poison|zeroinitializer)\b`,
  word: String.raw`[A-Za-z_][\w.]*`,
  punctuation: String.raw`\S`,
};

export type TokenKind = keyof typeof patterns | "opcode";

export interface Token {
  kind: TokenKind;
  text: string;
  /** The token's offset in its line. */
  from: number;
}

const kinds = Object.keys(patterns) as TokenKind[];
const anyToken = new RegExp(`(${Object.values(patterns).join(")|(")})`, "g");

/** Most lines outlast an edit or a pass. */
const remembered = new Map<string, readonly Token[]>();
const mostRemembered = 10_000;

/** Returns everything in a line but its white space. */
export function tokenize(line: string): readonly Token[] {
  if (remembered.size === mostRemembered) remembered.clear();
  const tokens = remembered.get(line) ?? scan(line);
  remembered.set(line, tokens);
  return tokens;
}

function scan(line: string): Token[] {
  const tokens: Token[] = [];
  let awaitsOpcode = true;
  anyToken.lastIndex = 0;
  for (let match = anyToken.exec(line); match; match = anyToken.exec(line)) {
    let group = 1;
    while (match[group] === undefined) group++;
    let kind = kinds[group - 1] as TokenKind;
    if (kind === "word" && awaitsOpcode) kind = "opcode";
    if (kind === "opcode" || kind === "label" || kind === "type" || kind === "metadata") awaitsOpcode = false;
    tokens.push({ kind, text: match[0], from: match.index });
  }
  return tokens;
}

/** Cuts a line into pieces that join up to it again: coloured tokens, and the plain text between them. */
export function colour(line: string): { text: string; kind?: TokenKind }[] {
  const pieces: { text: string; kind?: TokenKind }[] = [];
  let done = 0;
  for (const token of tokenize(line)) {
    if (token.kind === "word" || token.kind === "punctuation") continue;
    pieces.push({ text: line.slice(done, token.from) }, token);
    done = token.from + token.text.length;
  }
  return [...pieces, { text: line.slice(done) }].filter((piece) => piece.text);
}
