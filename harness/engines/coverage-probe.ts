// Loaded into an engine's Node process ahead of its own code. Just before each write to standard output, it adds V8's
// block coverage since the write before to the file that DIFFRIG_COVERAGE names, as one line. A TypeScript file comes once
// with the JavaScript that it runs as, since the offsets count in that.
import fs from "node:fs";
import { type Profiler, Session } from "node:inspector";
import { syncBuiltinESMExports } from "node:module";
import { TYPESCRIPT } from "./import-module.js";

const log = fs.openSync(process.env.DIFFRIG_COVERAGE ?? "", "a");
const { writeSync } = fs;
const told = new Set<string>();
const session = new Session();
session.connect();
session.post("Profiler.enable");
session.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });

function record(): void {
  // Within one thread, the inspector answers before `post` returns.
  session.post("Profiler.takePreciseCoverage", (error, taken) => {
    const scripts = error ? [] : taken.result.filter(({ url }) => url.startsWith("file:"));
    writeSync(log, `${JSON.stringify(scripts.map((script) => ({ ...script, text: compiledText(script) })))}\n`);
  });
}

function compiledText({ url, scriptId }: Profiler.ScriptCoverage): string | undefined {
  if (!TYPESCRIPT.test(url) || told.has(url)) return undefined;
  told.add(url);
  let text: string | undefined;
  // The debugger stays on, since switching it off would drop the coverage of blocks.
  session.post("Debugger.enable");
  session.post("Debugger.setSkipAllPauses", { skip: true });
  session.post("Debugger.getScriptSource", { scriptId }, (_, source) => {
    text = source?.scriptSource;
  });
  return text;
}

function recordBefore<K extends string>(
  owner: Record<K, (...args: never[]) => unknown>,
  method: K,
  when: (first: unknown) => boolean,
): void {
  const original = owner[method];
  owner[method] = (...args) => {
    if (when(args[0])) record();
    return original.apply(owner, args);
  };
}

for (const method of ["writeSync", "writevSync", "writeFileSync", "write"] as const)
  recordBefore(fs, method, (file) => file === 1);
syncBuiltinESMExports();
// Touching process.stdout makes the pipe non-blocking, which an engine that writes to it directly does not expect.
const stdout = Object.getOwnPropertyDescriptor(process, "stdout")?.get as () => NodeJS.WriteStream;
Object.defineProperty(process, "stdout", {
  configurable: true,
  get() {
    const stream = stdout.call(process);
    recordBefore(stream, "write", () => true);
    Object.defineProperty(process, "stdout", { value: stream });
    return stream;
  },
});
process.on("exit", record);
