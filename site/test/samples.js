// Inputs that several tests share.
import { readFileSync } from "node:fs";

export const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

export function slot(number = 7, name = "f") {
  return `define i32 @${name}() {
  %slot = alloca i32
  store i32 ${number}, ptr %slot
  %value = load i32, ptr %slot
  ret i32 %value
}`;
}

/** Its third line names an opcode that does not exist. */
export const broken = slot().replace("store", "stoer");

export const markup = "<img src=x onerror=alert(1)></svg></pre><script>alert(2)</script>{{7*7}}&amp;'";

/** Every kind of name and string in it is HTML. */
export const marked = `@text = constant [${markup.length} x i8] c"${markup}"
declare ptr @malloc(i64)
; ${markup}
define ptr @"f${markup}"(ptr %"p${markup}", i1 %c) {
"entry${markup}":
  %"slot${markup}" = alloca ptr
  %"heap${markup}" = call ptr @malloc(i64 8)
  store ptr %"heap${markup}", ptr %"heap${markup}"
  store ptr %"p${markup}", ptr %"slot${markup}"
  br i1 %c, label %"then${markup}", label %"exit${markup}"
"then${markup}":
  %"one${markup}" = getelementptr i8, ptr %"p${markup}", i64 8
  %"two${markup}" = getelementptr i8, ptr %"p${markup}", i64 8
  store ptr %"one${markup}", ptr %"two${markup}"
  br label %"exit${markup}"
"exit${markup}":
  %"value${markup}" = load ptr, ptr %"slot${markup}"
  ret ptr %"value${markup}"
}`;

export const fence = (info, code) => `\`\`\`${info}\n${code}\n\`\`\`\n`;
