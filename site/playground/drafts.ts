// Keeps the reader's work in localStorage, in the format that docs/playground.md specifies. A draft that this tab did
// not start from is never overwritten: it goes on a shelf.
import { checkVersion, decodeLink, encodeLink, readState, type State, UnreadableState } from "../../js/src/link.js";

const draftKey = "optlet.draft";
const shelfKey = "optlet.shelf";
const shelfLength = 10;
/** A longer source is stored packed, as a link is, since browsers allow about 5 million characters in all. */
const longestPlain = 200_000;

/** The stored text that the editor's content descends from. */
let ancestor: string | null = null;
let saves = 0;
let lastStored = 0;

/** Whether the last draft is still being packed, or was refused. */
export function isUnsaved(): boolean {
  return lastStored !== saves;
}

export async function readDraft(text: string): Promise<State> {
  if (!text.startsWith("{")) return decodeLink(text);
  let json: { version?: unknown };
  try {
    json = JSON.parse(text);
  } catch {
    throw new UnreadableState();
  }
  checkVersion(json.version);
  return readState(json);
}

/** Storage throws where the reader has blocked it. Saving says so; until then there is simply nothing stored. */
function stored(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function hasDraft(): boolean {
  return stored(draftKey) !== null;
}

export async function loadDraft(): Promise<State | undefined> {
  ancestor = null;
  const text = stored(draftKey);
  const state = text === null ? undefined : await readDraft(text);
  ancestor = text;
  return state;
}

/** Says that the editor now holds something else than the draft. */
export function leaveDraft(): void {
  ancestor = null;
}

/** Returns whether it put another draft on the shelf. A short draft is stored before the call returns. */
export async function saveDraft(state: State): Promise<boolean> {
  const save = ++saves;
  const text = state.source.length > longestPlain ? await encodeLink(state) : JSON.stringify({ version: 1, ...state });
  if (save !== saves) return false;
  const old = localStorage.getItem(draftKey);
  const displaces = old !== null && old !== ancestor && old !== text;
  if (displaces) shelve(old);
  localStorage.setItem(draftKey, text);
  [ancestor, lastStored] = [text, save];
  return displaces;
}

/** The drafts that were displaced, newest first. */
export function shelf(): string[] {
  try {
    return (JSON.parse(stored(shelfKey) ?? "[]") as unknown[]).filter((text) => typeof text === "string");
  } catch {
    return [];
  }
}

function shelve(text: string): void {
  const texts = [text, ...shelf().filter((other) => other !== text)].slice(0, shelfLength);
  while (texts.length > 1 && texts.join("").length > 2_000_000) texts.pop();
  localStorage.setItem(shelfKey, JSON.stringify(texts));
}
