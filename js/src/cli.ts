#!/usr/bin/env node
// The command's files. Its flags and messages are the native program's, inside the module.
import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { chmod, readlink, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, isAbsolute, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import { loadBundledSync } from "#host";
import { OptletError } from "./error.js";
import { Reactor, type Source, tooLarge } from "./reactor.js";
import type { CommandReply, CommandRequest } from "./wire.js";

const standard = "-";
const exitBug = 3;
const reactor = new Reactor(loadBundledSync());

/** Makes one request of the command, and does what the reply says. Returns the exit code. */
async function perform(request: CommandRequest, source: Source = ""): Promise<number> {
  const [{ input, output, exitCode }, ir, stdout, stderr] = reactor.call<CommandReply>("command", request, source);
  const path = input || output || standard;
  try {
    if (stderr?.length) await writeStream(process.stderr, stderr).catch(() => {});
    if (input) source = await readInput(input);
    else if (output) await writeOutput(output, ir);
    else if (stdout?.length) await writeStream(process.stdout, stdout);
  } catch (error) {
    const { code, errno = 0, message } = error as NodeJS.ErrnoException;
    if (code === "EPIPE") return 128 + 13; // what a shell reports when SIGPIPE ends the native program
    const reason = code === "EISDIR" ? "is a directory" : (getSystemErrorMap().get(errno)?.[1] ?? message);
    return perform({ path, reason });
  }
  return input ? perform({ ...request, hasSource: true }, source) : exitCode;
}

async function readInput(path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of path === standard ? process.stdin : createReadStream(path, { highWaterMark: 1 << 20 })) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= tooLarge) break;
  }
  return Buffer.concat(chunks);
}

function writeStream(stream: NodeJS.WriteStream, bytes: Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    stream.on("error", reject).write(bytes, (error) => (error ? reject(error) : resolve()));
  });
}

/** Replaces a regular file only once all of the new one is written. Devices and pipes are written in place. */
async function writeOutput(path: string, bytes: Uint8Array): Promise<void> {
  if (path === standard) return writeStream(process.stdout, bytes);
  const old = await stat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
  });
  if (old && !old.isFile()) return writeFile(path, bytes);
  const target = await followLinks(path);
  const temporary = `${dirname(target)}${sep}.optlet-${randomUUID()}`;
  try {
    await writeFile(temporary, bytes, { flag: "wx", mode: old?.mode ?? 0o666 });
    if (old) await chmod(temporary, old.mode & 0o777).catch(() => {}); // some file systems have no permissions
    await rename(temporary, target);
  } finally {
    await rm(temporary, { force: true });
  }
}

/** Returns the path that a chain of symbolic links ends at, which need not exist. */
async function followLinks(path: string): Promise<string> {
  const target = await readlink(path).catch(() => undefined);
  if (target === undefined) return path;
  return followLinks(isAbsolute(target) ? target : dirname(path) + sep + target);
}

process.exitCode = await perform({ args: process.argv.slice(2) }).catch((error: unknown) => {
  if (!(error instanceof OptletError)) throw error;
  console.error(`optlet: ${error.message}`);
  return exitBug;
});
