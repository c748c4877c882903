import { mark } from "../machine/actions.js";
import { beginPhase, beginSequence } from "../machine/sequence.js";
import { push } from "../machine/stack.js";
import { Task } from "../machine/tasks.js";
import { Reg, Status } from "../state/layout.js";
import { columns } from "../state/memory.js";
import { moveRiders } from "./belts.js";
import { convert } from "./conversion.js";
import { fall } from "./fall.js";
import { runHazards } from "./hazards.js";
import { type Meeting, visitMeetings } from "./layers.js";
import { Direction, Property } from "./layout.js";
import { moveMovers, moveYou } from "./movement.js";
import { readRules } from "./rules.js";
import { takeBodiless } from "./victims.js";

const { reg } = columns;

/** STEP-1. The Sequence of stage 5 can pause, so stage 6 then waits for it on the stack. */
export function step(direction: Direction): void {
  readRules();
  if (direction !== Direction.Wait) moveYou(direction);
  moveMovers();
  moveRiders();
  readRules();
  convert();
  readRules();
  fall();
  readRules();
  runHazards();
  const bodiless = takeBodiless();
  if (bodiless === 0) {
    checkWin();
    return;
  }
  push(Task.WinCheck);
  beginSequence();
  beginPhase();
  mark(bodiless);
}

const WINNING: Meeting = {
  prey: Property.You,
  cause: Property.Win,
  mayBeAlone: true,
  visit() {
    reg[Reg.Status] = Status.Won;
  },
};

export function checkWin(): void {
  readRules();
  if (reg[Reg.Status] === Status.Playing) visitMeetings(WINNING);
}
