import type { Definition } from "../cards/definition.js";
import { checkWin } from "../grid/step.js";
import { Event, Reg } from "../state/layout.js";
import { columns } from "../state/memory.js";
import { draw } from "./actions.js";
import { askDonor, askHalf, finishAssemble, finishDiscover } from "./choices.js";
import { afterAttack, strikeBlows } from "./combat.js";
import { cardOf, runEffect } from "./effects.js";
import { afterPhase, mainPhase, passTurn } from "./phases.js";
import { raise } from "./queue.js";
import { clearMarkers, deathLoop, endSequence } from "./sequence.js";
import { choice, machine, pop, topFrame } from "./stack.js";
import { summonToken } from "./summoning.js";
import { Frame, Task } from "./tasks.js";
import { closeActivation, startEntry } from "./triggers.js";

const { stack } = machine;
const { reg } = columns;

/** A task that runs once. Its frame is already popped, so its fields are read before anything is pushed. */
function runOnce(frame: number): void {
  const source = stack[frame + Frame.Source];
  const answer = reg[Reg.Answer];
  switch (stack[frame + Frame.Task]) {
    case Task.AfterSummon:
      raise(Event.AfterSummon, stack[frame + Frame.Subject]);
      break;
    case Task.Discovered:
      finishDiscover(source, answer);
      break;
    case Task.BaseChosen:
      askDonor(source, answer);
      break;
    case Task.DonorChosen:
      askHalf(source, stack[frame + Frame.Card], answer);
      break;
    case Task.HalfChosen:
      finishAssemble(source, stack[frame + Frame.Card], stack[frame + Frame.At], answer);
      break;
    case Task.MainPhase:
      mainPhase();
      break;
    case Task.AfterPhase:
      afterPhase();
      break;
    case Task.DeathLoop:
      deathLoop();
      break;
    case Task.EndDeathPhase:
      clearMarkers();
      break;
    case Task.EndSequence:
      endSequence();
      break;
    case Task.PassTurn:
      passTurn();
      break;
    case Task.WinCheck:
      checkWin();
      break;
    case Task.Blows:
      strikeBlows();
      break;
    case Task.AfterAttack:
      afterAttack();
      break;
  }
}

/** Runs the stack until it is empty or a choice is open. The tasks named here stay until they pop themselves. */
export function run(): void {
  while (reg[Reg.Top] > 0 && !choice) {
    const frame = topFrame();
    switch (stack[frame + Frame.Task]) {
      case Task.Entry:
        startEntry(frame);
        break;
      case Task.Activation:
        closeActivation(frame);
        break;
      case Task.Effects:
        runEffect(frame);
        break;
      case Task.Draw:
        if (stack[frame + Frame.Left]-- > 0) draw(stack[frame + Frame.Source]);
        else pop();
        break;
      case Task.Summon:
        summonToken(frame, cardOf(frame, stack[frame + Frame.At]) as Definition);
        break;
      default:
        pop();
        runOnce(frame);
    }
  }
}
