// A deployed Worker's global scope: the clock reads zero, and there is no randomness.
performance.now = Date.now = Math.random = () => 0;
Object.defineProperty(globalThis, "crypto", { value: undefined });
