import { assemble } from "../cards/assemble.js";
import type { Definition } from "../cards/definition.js";
import { cardNamed, register } from "../cards/registry.js";
import { Tile } from "../grid/layout.js";
import { step } from "../grid/step.js";
import { addThing } from "../grid/things.js";
import { tileAt } from "../grid/words.js";
import { createInHand, draw, hit, mark } from "../machine/actions.js";
import { answer } from "../machine/choices.js";
import { declareAttack } from "../machine/combat.js";
import { endTurn, playCard, usePower } from "../machine/phases.js";
import { run } from "../machine/run.js";
import { beginPhase, beginSequence } from "../machine/sequence.js";
import { type Choice, choice } from "../machine/stack.js";
import { summon } from "../machine/summoning.js";
import { Logged, Reg } from "../state/layout.js";
import { clearLog } from "../state/log.js";
import { columns, setup } from "../state/memory.js";
import { newCard } from "../state/table.js";
import type { Chooser, Command, Ref } from "./command.js";
import { findInHand, findOption, findTarget } from "./find.js";
import { Verb } from "./verbs.js";

const { reg, seatOf } = columns;

function targetSeats({ targets }: Command): number {
  let seats = 0;
  for (const ref of targets as readonly Ref[]) seats |= 1 << seatOf[findTarget(ref)];
  return seats;
}

function tileNamed({ at }: Command): number {
  return at ? tileAt(at[0], at[1]) : Tile.None;
}

function beginOnePhase(): void {
  beginSequence();
  beginPhase();
}

/** Does the first part of a command, and leaves the rest on the stack. */
function start(command: Command): void {
  switch (command.verb) {
    case Verb.Step:
      step(command.direction);
      break;
    case Verb.Play:
      playCard(findInHand(command.ref), findTarget(command.on), command.slot);
      break;
    case Verb.End:
      endTurn();
      break;
    case Verb.Power:
      usePower(reg[Reg.Active], findTarget(command.on));
      break;
    case Verb.Attack:
      declareAttack(findTarget(command.ref), findTarget(command.on));
      break;
    case Verb.Choose:
      answer(choice as Choice, findOption(choice as Choice, command.ref));
      break;
    case Verb.Summon:
      beginOnePhase();
      summon(newCard(cardNamed(command.name), command.player), command.slot, tileNamed(command));
      break;
    case Verb.Give:
      createInHand(command.player, cardNamed(command.name), Logged.Created);
      break;
    case Verb.Draw:
      beginOnePhase();
      draw(command.player);
      break;
    case Verb.Damage:
      beginOnePhase();
      hit(targetSeats(command), command.amount);
      break;
    case Verb.Destroy:
      beginOnePhase();
      mark(targetSeats(command));
      break;
    case Verb.Place:
      addThing(command.thing + tileNamed(command));
      break;
    case Verb.Define:
      register(command.lot as readonly Definition[]);
      break;
    case Verb.Assemble:
      assemble(cardNamed(command.name), cardNamed(command.donor), command.half);
      break;
  }
}

/** ASM-6, ASM-7 */
const levelChooser: Chooser = ({ options }) => (setup.asks ? undefined : reg[Reg.Random] % options.length);

/** Runs a command that is not refused, to its end or to a choice that its chooser leaves open. */
export function perform(command: Command): void {
  clearLog();
  start(command);
  for (run(); choice; run()) {
    const index = (command.chooser ?? levelChooser)(choice);
    if (index === undefined) return;
    answer(choice, index);
  }
}
