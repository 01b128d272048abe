// Opens a file that was chosen or dropped.
import { dismiss, notify, part } from "./page.js";
import { optlet } from "./run.js";

/** What a link or a draft can hold. */
const largestFile = 60 << 20;

export function acceptFiles(open: (source: string) => void): void {
  async function read(file: File | undefined): Promise<void> {
    if (!file) return;
    try {
      if (file.size > largestFile) throw new Error("the playground opens at most 60 MB; use the optlet command");
      const bytes = await file.arrayBuffer();
      const source = new TextDecoder().decode(bytes);
      // The optimizer knows bitcode and UTF-16 by their bytes, and says how to make text of them.
      const [first] = /[\0\ufffd]/.test(source) ? await optlet.verify(bytes) : [];
      if (first?.severity === "error") throw new Error(first.message);
      dismiss("file");
      open(source.replace(/\r\n?/g, "\n"));
    } catch (error) {
      notify("file", `${file.name} was not opened: ${(error as Error).message}`, { error: true });
    }
  }

  const chooser = part<HTMLInputElement>("file");
  part("open").onclick = () => chooser.click();
  chooser.onchange = () => {
    read(chooser.files?.[0]);
    chooser.value = "";
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") read(event.dataTransfer.files[0]);
    };
    document.addEventListener(type, listener, { capture: true });
  }
}
