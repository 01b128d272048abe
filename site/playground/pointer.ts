// What the reader is pointing at, shared by every pane and graph.

/** Values of the function that is shown. */
export interface Target {
  values: number[];
  /** A name with no line of its own, such as a parameter's. */
  name?: string;
  /** Which of its line's names is meant, where a line defines several. */
  position?: number;
  /** The values that the target's notes speak of. */
  related?: number[];
}

export type Light = "lit" | "related" | undefined;

class Pointer extends EventTarget {
  hovered: Target | undefined;
  selected: Target | undefined;
  /** What the remarks on the selection blame or credit. */
  causes: number[] = [];

  get target(): Target | undefined {
    return this.hovered ?? this.selected;
  }

  hover(target: Target | undefined): void {
    if (JSON.stringify(target) === JSON.stringify(this.hovered)) return;
    this.hovered = target;
    this.dispatchEvent(new Event("move"));
  }

  /** Every part but the origin scrolls to the selection. */
  select(target: Target | undefined, origin?: object): void {
    if (!target && !this.target) return;
    this.selected = target;
    this.hovered = undefined;
    this.dispatchEvent(new CustomEvent("select", { detail: origin }));
    this.dispatchEvent(new Event("move"));
  }

  onMove(listener: () => void): void {
    this.addEventListener("move", listener);
  }

  onSelect(listener: (origin: unknown) => void): void {
    this.addEventListener("select", (event) => listener((event as CustomEvent).detail));
  }

  /** How to draw something that shows these values. */
  lightOf(values: number[]): Light {
    const among = (others: number[] | undefined) => values.some((value) => value && others?.includes(value));
    if (among(this.hovered?.values) || among(this.selected?.values)) return "lit";
    return among(this.target?.related) || among(this.causes) ? "related" : undefined;
  }
}

export const pointer = new Pointer();
