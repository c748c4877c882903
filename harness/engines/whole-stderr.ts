import { join } from "node:path";
import { writeText } from "../files/json.js";
import { scratchFolder } from "./reaper.js";

/** Node queues what a full pipe cannot take, and loses that if it exits or hangs. This makes it wait instead. */
const PRELOAD = "process.stderr._handle?.setBlocking?.(true);\n";

/** The variables with which any Node process that a command starts loses nothing of its standard error. */
export function withWholeStderr(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const file = join(scratchFolder(), "whole-stderr.cjs");
  writeText(file, PRELOAD);
  return { ...env, NODE_OPTIONS: `${env.NODE_OPTIONS ?? ""} --require ${JSON.stringify(file)}` };
}
