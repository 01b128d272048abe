import { writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { generators } from "./generators.js";
import { broken, fence, slot } from "./samples.js";

for (const [name, render] of Object.entries(generators)) {
  test.describe(name, () => {
    test("a fence becomes an element that holds its result", () => {
      const html = render(fence('llvm optlet passes="mem2reg, adce" view=cfg', slot()), { playground: "/play/" });
      expect(html).toMatch(/^<optlet-example dialect="llvm" passes="mem2reg, adce" view="cfg" playground="\/play\/"/);
      expect(html).toContain(`<code>${slot()}</code>`);
      expect(html).toContain("<code>define i32 @f() {\n  ret i32 7\n}</code>");
    });

    test("other fences are left alone", () => {
      expect(render(fence("llvm", broken) + fence("js title=optlet", "1"))).not.toContain("optlet-example");
    });

    test("a fence is found in a list, and in a file with CRLF", () => {
      const list = `- item\n\n${fence("llvm optlet", slot()).replace(/^/gm, "  ")}`.replaceAll("\n", "\r\n");
      expect(render(list)).toContain(`<code>${slot()}</code>`);
    });

    test("ignore-optnone reaches the optimizer", () => {
      const source = slot().replace("()", "() noinline optnone");
      expect(render(fence("llvm optlet", source))).not.toContain("ret i32 7");
      expect(render(fence("llvm optlet ignore-optnone", source))).toContain("ret i32 7");
    });

    for (const [fault, info, code, message] of [
      ["bad IR", "llvm optlet", broken, /lesson\.md:6:3: error: .*stoer/],
      ["an unknown pass", "llvm optlet passes=mem2rag", slot(), /lesson\.md:3:1: error: .*mem2reg/],
      ["an unknown option", "llvm optlet pases=adce", slot(), /lesson\.md:3:1: error: unknown option pases=adce/],
      ["an unknown view", "llvm optlet view=cgf", slot(), /lesson\.md:3:1: error: .*cfg/],
      ["an unknown function", "llvm optlet function=g", slot(), /lesson\.md:3:1: error: unknown function/],
    ]) {
      test(`${fault} fails the build, with the file and the line`, () => {
        expect(() => render(`# Title\n\n${fence(info, code)}`)).toThrow(message);
      });
    }
  });
}

test("markdown-it counts the front matter that a generator took off", () => {
  const [path, body] = [test.info().outputPath("lesson.md"), fence("llvm optlet", broken)];
  writeFileSync(path, `---\ntitle: Slots\n---\n${body}`);
  expect(() => generators["markdown-it"](body, {}, path)).toThrow("lesson.md:7:3: error");
});
