#!/usr/bin/env node
import { addGeneratorFlag } from "../harness/cli/options.js";
import { createProgram, runProgram } from "../harness/cli/program.js";
import { addTools } from "./commands.js";

const program = createProgram();
addGeneratorFlag(program, "--cards <dir>", "draw on the cards in this folder too");
addTools(program);
await runProgram(program);
