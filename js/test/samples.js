/** A function whose load mem2reg replaces with %x. */
export function promotable(name = "f") {
  return `define i32 @${name}(i32 %x) {
  %slot = alloca i32, align 4
  store i32 %x, ptr %slot, align 4
  %y = load i32, ptr %slot, align 4
  ret i32 %y
}
`;
}

export function promoted(name = "f") {
  return `define i32 @${name}(i32 %x) {\n  ret i32 %x\n}\n`;
}

/** A module of at least a size in bytes. */
export function moduleOfSize(size, make = promotable) {
  return Array.from({ length: Math.ceil(size / promotable().length) }, (_, i) => make(`f${i}`)).join("");
}

/** Its one error is at line 2, column 11. */
export const invalid = "define i32 @f() {\n  ret i32 %nowhere\n}\n";
