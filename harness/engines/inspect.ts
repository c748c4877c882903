import { once } from "node:events";
import { createServer } from "node:net";
import { badInput } from "../core/errors.js";
import type { EngineSpec } from "./rig.js";
import { programOf } from "./spec.js";

/** Debuggers look here by themselves. */
const [HOST, USUAL_PORT] = ["127.0.0.1", 9229];

/** What Node writes to standard error once it waits. */
export const LISTENING = "Debugger listening on ws://";

/** The engine as it stops before its first line for a debugger, and is never timed out. */
export async function inspected(spec: EngineSpec): Promise<EngineSpec> {
  const { inline, running, plain, record } = spec;
  if (inline !== undefined) throw badInput(`--inspect: ${record.name} runs in the caller's own process`);
  const flag = `--inspect-brk=${HOST}:${(await isFree(USUAL_PORT)) ? USUAL_PORT : 0}`;
  const setting = `export NODE_OPTIONS="$NODE_OPTIONS ${flag}"; `;
  // The separate files have source maps, and the bundle has none.
  const program = running && setting + programOf({ ...running, bundle: undefined });
  const options = `${plain?.settings.NODE_OPTIONS ?? process.env.NODE_OPTIONS ?? ""} ${flag}`;
  return {
    ...spec,
    program,
    command: program ? `${program} batch` : setting + spec.command,
    plain: plain && { ...plain, settings: { ...plain.settings, NODE_OPTIONS: options } },
    isUntimed: true,
  };
}

async function isFree(port: number): Promise<boolean> {
  const server = createServer().listen(port, HOST);
  return once(server, "listening").then(
    () => once(server.close(), "close").then(() => true),
    () => false,
  );
}
