// Loaded into an engine's Node process ahead of its own code. Just before each write to standard output, it adds V8's
// block coverage since the write before to the file that DIFFRIG_COVERAGE names, as one line.
import fs from "node:fs";
import { Session } from "node:inspector";
import { syncBuiltinESMExports } from "node:module";

const log = fs.openSync(process.env.DIFFRIG_COVERAGE ?? "", "a");
const { writeSync } = fs;
const session = new Session();
session.connect();
session.post("Profiler.enable");
session.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });

function record(): void {
  // Within one thread, the inspector answers before `post` returns.
  session.post("Profiler.takePreciseCoverage", (error, taken) => {
    if (!error) writeSync(log, `${JSON.stringify(taken.result.filter(({ url }) => url.startsWith("file:")))}\n`);
  });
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
