// The process in which one function engine runs. Usage: node host.js MODULE NAME
import { pathToFileURL } from "node:url";
import { reserveOutput, serve } from "./serve.js";

const [file, name] = process.argv.slice(2);
reserveOutput();
await serve((await import(pathToFileURL(file).href)).default.engines[name]);
// A library may have left a timer running.
process.exit();
