#!/usr/bin/env node
import { addGeneratorFlag, addSubcommand, option } from "../harness/cli/options.js";
import { createProgram, runProgram } from "../harness/cli/program.js";
import { TOOLS } from "./commands.js";

/** By then the threads have started, which a changed flag would slow down. */
const INLINE_LESS_AFTER_MS = 1000;

/** SpellGrid's generators and oracles are hundreds of small functions, and inlining them costs more than it saves. */
function inlineLess(): void {
  process.getBuiltinModule("node:v8").setFlagsFromString("--max-inlined-bytecode-size-cumulative=0");
}

const program = createProgram();
addGeneratorFlag(program, option("--cards <dir>", "draw on the cards in this folder too"));
for (const tool of TOOLS) addSubcommand(program, tool);
program.hook("preAction", (_, command) => {
  if (command.opts().game === undefined) setTimeout(inlineLess, INLINE_LESS_AFTER_MS).unref();
});
await runProgram(program);
