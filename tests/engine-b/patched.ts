import * as fs from "node:fs";
import { createRequire } from "node:module";
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import { transformSync } from "esbuild";
import { ENGINE } from "./support.js";

// Runs the built engine in this process, since starting one for each bug costs far more than its witness does.
// An ES module cannot be loaded afresh, so each file becomes a CommonJS function, which can be called again.

const requireBuiltin = createRequire(import.meta.url);

function compile(text: string) {
  const define = { "import.meta.url": "moduleUrl" };
  const { code } = transformSync(text, { format: "cjs", define, logLevel: "silent" });
  return compileFunction(`"use strict";${code}`, ["module", "require", "process", "moduleUrl"]);
}

export const builtPath = (file: string) => join(ENGINE, "dist", file);
const soundModules = new Map<string, ReturnType<typeof compile>>();

function soundModule(file: string) {
  const compiled = soundModules.get(file) ?? compile(fs.readFileSync(builtPath(file), "utf8"));
  soundModules.set(file, compiled);
  return compiled;
}

/**
 * The output of `batch` on a fresh engine, with these texts in place of their files in `dist/`.
 * Rejects if the engine throws or exits with an error.
 */
export async function patchedBatch(patched: Map<string, string>, input: string): Promise<string> {
  let unread = Buffer.from(input);
  const written: Buffer[] = [];
  const standIns: Record<string, object> = {
    "node:fs": {
      ...fs,
      readSync(_: number, room: Buffer) {
        const count = unread.copy(room);
        unread = unread.subarray(count);
        return count;
      },
      writeSync(_: number, bytes: Uint8Array, from: number) {
        written.push(Buffer.from(bytes.subarray(from)));
        return bytes.length - from;
      },
    },
    "node:v8": { setFlagsFromString() {} },
  };
  const engineProcess = { getBuiltinModule: (name: string) => standIns[name] ?? requireBuiltin(name) };
  const modules = new Map();

  function load(file: string) {
    if (!modules.has(file)) {
      modules.set(file, { exports: {} });
      const text = patched.get(file);
      const run = text === undefined ? soundModule(file) : compile(text);
      const require = (name: string) =>
        name.startsWith(".") ? load(posix.join(file, "..", name)) : requireBuiltin(name);
      run(modules.get(file), require, engineProcess, pathToFileURL(builtPath(file)).href);
    }
    return modules.get(file).exports;
  }

  const exitCode = await load("cli/main.js").main(["batch"]);
  if (exitCode !== 0) throw new Error(`batch exits with ${exitCode}`);
  return Buffer.concat(written).toString();
}
