import { assembleFailure } from "../cards/assemble.js";
import type { Definition } from "../cards/definition.js";
import { CardType } from "../cards/ops.js";
import { cardNamed, lotFault, registered } from "../cards/registry.js";
import { isGridFull } from "../grid/things.js";
import { Invalid } from "../input/faults.js";
import { choice } from "../machine/stack.js";
import { Entity, Reg, Status } from "../state/layout.js";
import { columns, setup } from "../state/memory.js";
import { hasPower, isRowFull } from "../state/table.js";
import { checkAttacker, checkDefender, isHidden } from "./combat-refusals.js";
import type { Command, Position, Ref, Refusal } from "./command.js";
import { findInHand, findOption, findTarget } from "./find.js";
import { Verb } from "./verbs.js";

const { definition, reg } = columns;

type Check = Refusal | undefined;

function refuseIf(condition: boolean, refusal: Refusal): Check {
  return condition ? refusal : undefined;
}

function checkCard(name: string, types: CardType, wrongType: Refusal): Check {
  const card = registered.get(name);
  return card ? refuseIf((card.type & types) === 0, wrongType) : "unknown card";
}

function checkMinion(name: string): Check {
  return checkCard(name, CardType.Minion, "not a minion");
}

function checkTarget(ref: Ref | undefined): Check {
  if (ref === undefined) return undefined;
  const target = findTarget(ref);
  return target === Entity.Nobody ? "no such target" : refuseIf(setup.combat && isHidden(target), "stealthed");
}

function checkTargets({ targets, verb }: Command): Check {
  for (const ref of targets as readonly Ref[]) {
    const target = findTarget(ref);
    if (target === Entity.Nobody) return "no such target";
    if (target <= Entity.Hero1 && verb === Verb.Destroy) return "not a minion";
  }
  return undefined;
}

function checkPosition(at: Position | undefined): Check {
  if (!at) return undefined;
  if (setup.width === 0) return "no grid";
  return refuseIf(at[0] < 0 || at[0] >= setup.width || at[1] < 0 || at[1] >= setup.height, "off the grid");
}

function checkPlay({ ref, on }: Command): Check {
  const card = findInHand(ref);
  if (card === Entity.Nobody) return "not in hand";
  return (
    checkTarget(on) ?? refuseIf(definition[card].type === CardType.Minion && isRowFull(reg[Reg.Active]), "board full")
  );
}

function checkAssemble({ name, donor, half }: Command): Check {
  return checkMinion(name) ?? checkMinion(donor) ?? assembleFailure(cardNamed(name), cardNamed(donor), half);
}

/** Why the lot of a `define` is refused, if it is. */
export function defineFault({ lot }: Command): Invalid | undefined {
  return lot instanceof Invalid ? lot : lotFault(lot as readonly Definition[], setup.combat);
}

/** CMD-13, from 5 on. */
function checkArguments(command: Command): Check {
  switch (command.verb) {
    case Verb.Step:
      return refuseIf(setup.width === 0, "no grid");
    case Verb.Play:
      return checkPlay(command);
    case Verb.Power:
      return checkTarget(command.on) ?? refuseIf(!hasPower(reg[Reg.Active]), "no power");
    case Verb.Attack:
      return checkAttacker(findTarget(command.ref)) ?? checkDefender(findTarget(command.on));
    case Verb.Summon:
      return (
        checkMinion(command.name) ?? checkPosition(command.at) ?? refuseIf(isRowFull(command.player), "board full")
      );
    case Verb.Give:
      return checkCard(command.name, CardType.ForHand, "not for a hand");
    case Verb.Damage:
    case Verb.Destroy:
      return checkTargets(command);
    case Verb.Place:
      return checkPosition(command.at) ?? refuseIf(isGridFull(), "grid full");
    case Verb.Define:
      return refuseIf(defineFault(command) !== undefined, "invalid card");
    case Verb.Assemble:
      return checkAssemble(command);
    default:
      return undefined;
  }
}

/** CMD-13, from 3 on, for a command of the history. Changes nothing. */
export function refusalOf(command: Command): Check {
  if (reg[Reg.Status] !== Status.Playing) return "game over";
  if (command.verb !== Verb.Choose) return choice ? "choice pending" : checkArguments(command);
  return choice ? refuseIf(findOption(choice, command.ref) < 0, "not an option") : "no choice pending";
}
