/** What the module's system calls need from its owner. */
export interface System {
  memory(): DataView;
  /** Receives what the module writes to standard output (1) or standard error (2). */
  write(descriptor: number, bytes: Uint8Array): void;
}

const success = 0;
const realTime = 0;

/**
 * The part of WASI that the module calls. It needs no working clock and no source of randomness,
 * which an edge worker lacks at global scope.
 */
export function createWasi(system: System): WebAssembly.Imports {
  return {
    wasi_snapshot_preview1: {
      clock_time_get(clock: number, _precision: bigint, result: number): number {
        const milliseconds = clock === realTime ? Date.now() : performance.now();
        system.memory().setBigUint64(result >>> 0, BigInt(Math.round(milliseconds * 1e6)), true);
        return success;
      },
      // The bytes only seed hash tables.
      random_get(address: number, size: number): number {
        const memory = system.memory();
        for (let i = 0; i < size; i++) memory.setUint8((address >>> 0) + i, Math.random() * 256);
        return success;
      },
      fd_write(descriptor: number, vectors: number, count: number, result: number): number {
        const memory = system.memory();
        let total = 0;
        for (let at = vectors >>> 0; count-- > 0; at += 8) {
          const size = memory.getUint32(at + 4, true);
          system.write(descriptor, new Uint8Array(memory.buffer, memory.getUint32(at, true), size));
          total += size;
        }
        memory.setUint32(result >>> 0, total, true);
        return success;
      },
    },
  };
}
