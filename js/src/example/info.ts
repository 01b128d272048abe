// Reads the words after a fence's backticks.
import { usageError } from "../error.js";

const dialects: Record<string, string> = { llvm: "llvm", ll: "llvm", sil: "sil" };
const valued = ["passes", "view", "function"];

/** Returns the attributes that a fence asks for, or nothing if it is an ordinary one. */
export function readInfo(info: string): Record<string, string> | undefined {
  const [language = "", ...words] = info.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  if (language !== "optlet" && !words.includes("optlet")) return undefined;
  const attributes: Record<string, string> = {};
  if (Object.hasOwn(dialects, language)) attributes.dialect = dialects[language] as string;
  for (const word of words) {
    const [, key = "", , value = ""] = /^(\w+)=(["']?)(.*)\2$/.exec(word) ?? [];
    if (valued.includes(key)) attributes[key] = value;
    else if (word === "ignore-optnone") attributes[word] = "";
    else if (word !== "optlet") {
      throw usageError(`unknown option ${word}; choose from passes=, view=, function= and ignore-optnone`);
    }
  }
  return attributes;
}
