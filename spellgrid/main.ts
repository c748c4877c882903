#!/usr/bin/env node
import { createProgram, runProgram } from "../harness/cli/program.js";
import { BUILT_IN } from "./built-in.js";
import { addTools } from "./commands.js";

const program = createProgram(BUILT_IN);
addTools(program);
await runProgram(program);
