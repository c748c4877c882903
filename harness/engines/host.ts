// The process in which one function engine runs. Usage: node host.js MODULE NAME
import type { FunctionEngine } from "../core/game.js";
import { defaultExportOf } from "./import-module.js";
import { reserveOutput, serve } from "./serve.js";

const [file, name] = process.argv.slice(2);
reserveOutput();
await serve(((await defaultExportOf(file)) as { engines: Record<string, FunctionEngine> }).engines[name]);
// A library may have left a timer running.
process.exit();
