#!/usr/bin/env node
import { addGeneratorFlag, addSubcommand, option } from "../harness/cli/options.js";
import { createProgram, runProgram } from "../harness/cli/program.js";
import { TOOLS } from "./commands.js";

const program = createProgram();
addGeneratorFlag(program, option("--cards <dir>", "draw on the cards in this folder too"));
for (const tool of TOOLS) addSubcommand(program, tool);
await runProgram(program);
