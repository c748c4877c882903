#!/usr/bin/env node
import { createProgram, runProgram } from "../harness/cli/program.js";
import { addTools } from "./commands.js";
import spellGrid from "./game.js";

const program = createProgram(spellGrid);
addTools(program);
await runProgram(program);
