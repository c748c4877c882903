import { mark } from "../machine/actions.js";
import { beginPhase, beginSequence } from "../machine/sequence.js";
import { push } from "../machine/stack.js";
import { Task } from "../machine/tasks.js";
import { Reg, Status } from "../state/layout.js";
import { columns } from "../state/memory.js";
import { convert } from "./conversion.js";
import { runHazards } from "./hazards.js";
import { Direction, Property } from "./layout.js";
import { moveMovers, moveYou } from "./movement.js";
import { readRules, ruleMasks } from "./rules.js";
import { mayMeet, tileIndex } from "./things.js";
import { kindBit, tileOf } from "./words.js";

const { kindsThatAre } = ruleMasks;
const { kindsOn } = tileIndex;
const { reg, things } = columns;

/** STEP-1. The Sequence of stage 4 can pause, so stage 5 then waits for it on the stack. */
export function step(direction: Direction): void {
  readRules();
  if (direction !== Direction.Wait) moveYou(direction);
  moveMovers();
  readRules();
  convert();
  readRules();
  const bodiless = runHazards();
  if (bodiless === 0) {
    checkWin();
    return;
  }
  push(Task.WinCheck);
  beginSequence();
  beginPhase();
  mark(bodiless);
}

export function checkWin(): void {
  readRules();
  const you = kindsThatAre[Property.You];
  const win = kindsThatAre[Property.Win];
  if (reg[Reg.Status] !== Status.Playing || !(mayMeet(you, win) || you & win)) return;
  const count = reg[Reg.Things];
  for (let index = 0; index < count; index++) {
    if (kindBit(things[index]) & you && kindsOn[tileOf(things[index])] & win) reg[Reg.Status] = Status.Won;
  }
}
