#!/usr/bin/env node
import { createProgram, runProgram } from "./cli/program.js";
import { addTools } from "./spellgrid/commands.js";
import spellGrid from "./spellgrid/game.js";

const program = createProgram(spellGrid);
addTools(program);
await runProgram(program);
