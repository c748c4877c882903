// Loaded into an engine's Node process ahead of its own code. It instruments each file that the process loads.
import fs from "node:fs";
import Module, { register, syncBuiltinESMExports } from "node:module";
import { instrumented } from "./cache.js";
import { Counters, UNCOUNTED } from "./counters.js";
import { NO_ID, SETTINGS_VARIABLE, type TraceSettings } from "./record.js";

type Piped = { _handle?: { setBlocking?(blocks: boolean): void } };

const { writeSync } = fs;
const given = process.env[SETTINGS_VARIABLE];
if (given) trace(JSON.parse(given));

function trace(settings: TraceSettings): void {
  const [counters, log] = [new Counters(), fs.openSync(settings.log, "a")];
  const tell = (id: number): unknown => writeSync(log, counters.take(id));
  globalThis.__diffrigTracer = Object.assign(counters, { tell });
  // A function that is rebuilt from its text has lost sight of its file, and counts nothing.
  Object.assign(globalThis, { __diffrigFile: () => UNCOUNTED });
  register("./trace-loader.js", import.meta.url, { data: settings });
  // The hooks' thread opens both streams, so that their pipes no longer block. A direct write could then fail or be cut short.
  for (const stream of [process.stdout, process.stderr] as Piped[]) stream._handle?.setBlocking?.(true);
  // On Node 20 those hooks do not see CommonJS.
  const loaded = Module.prototype as unknown as { _compile(source: string, path: string, ...more: unknown[]): unknown };
  const { _compile } = loaded;
  loaded._compile = function (source, path, ...more) {
    return _compile.call(this, instrumented(source, path, settings), path, ...more);
  };
  // What a function engine starts is no part of it. A command may be a wrapper, such as `npm start`.
  if (settings.game) delete process.env[SETTINGS_VARIABLE];
  else beforeEachOutput(() => tell(NO_ID));
}

/** A program's reply ends its case. */
function beforeEachOutput(record: () => void): void {
  function recordBefore<K extends string>(
    owner: Record<K, (...args: never[]) => unknown>,
    method: K,
    when: (first: unknown) => boolean,
  ): void {
    // A proxy keeps the function's own fields, which `promisify` reads.
    owner[method] = new Proxy(owner[method], {
      apply(original, self, args): unknown {
        if (when(args[0])) record();
        return Reflect.apply(original, self, args);
      },
    });
  }

  for (const method of ["writeSync", "writevSync", "writeFileSync", "write"] as const)
    recordBefore(fs, method, (file) => file === 1);
  syncBuiltinESMExports();
  recordBefore(process.stdout, "write", () => true);
  process.on("exit", record);
}
