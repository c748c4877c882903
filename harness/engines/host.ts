// The process in which one function engine runs. Usage: node host.js MODULE NAME MOST_MEGABYTES
import type { FunctionEngine } from "../core/game.js";
import { setTimeout } from "../core/timers.js";
import { defaultExportOf } from "./import-module.js";
import { Leftovers } from "./leftovers.js";
import { capMemory } from "./memory-cap.js";
import { answerRequests, reserveOutput } from "./serve.js";

/** At the end of the input, what is still under way gets this long to throw. */
const DRAIN_MS = 250;

const [file, name, megabytes] = process.argv.slice(2);
capMemory(Number(megabytes) * 2 ** 20);
const leftovers = new Leftovers();
reserveOutput();
const engine = ((await defaultExportOf(file)) as { engines?: Record<string, FunctionEngine> })?.engines?.[name];
// The module may be that of another commit, which nothing has checked.
if (typeof engine !== "function" && !engine?.step) throw new Error(`the game has no function engine "${name}"`);
await answerRequests(engine, leftovers, globalThis.__diffrigTracer);
setTimeout(() => process.exit(), DRAIN_MS).unref();
