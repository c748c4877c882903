import { assemble } from "../cards/assemble.js";
import { basesWith, candidates, catalog, donorsOf, halvesThatSucceed } from "../cards/catalog.js";
import type { Named } from "../cards/definition.js";
import type { CardType } from "../cards/ops.js";
import { ChoiceKind, Entity, Logged, Reg } from "../state/layout.js";
import { logNamed } from "../state/log.js";
import { advance, columns, roll, setup } from "../state/memory.js";
import { createInHand } from "./actions.js";
import { type Choice, machine, push, setChoice, topFrame } from "./stack.js";
import { Frame, Task } from "./tasks.js";

const { stack } = machine;
const { owner, reg } = columns;

// Each choice pushes the task that takes its answer, and pauses the machine.

/** In the order of Half. */
const HALF_LABELS: readonly Named[] = [
  { name: "top", quoted: undefined },
  { name: "bottom", quoted: undefined },
];

/** SEL-6, from an ascending list, which is used up. */
function randomPick(wanted: number, ranks: number[]): number[] {
  const picked: number[] = [];
  while (picked.length < wanted && ranks.length > 0) picked.push(ranks.splice(roll(ranks.length), 1)[0]);
  return picked.sort((first, second) => first - second);
}

/** ASM-6 */
function ask(kind: ChoiceKind, options: readonly number[], labels: readonly Named[]): void {
  advance();
  setChoice({ kind, options, labels });
}

/** Closes the open choice with its option at this index. */
export function answer({ kind, options, labels }: Choice, index: number): void {
  reg[Reg.Answer] = options[index];
  logNamed(Logged.Chose, labels[options[index]], kind);
  setChoice(undefined);
}

/** ASM-8 */
export function startDiscover(source: number, triggerNames: number, types: CardType, cost: number): void {
  const options = randomPick(3, candidates(triggerNames, types, cost));
  if (options.length === 0) return;
  push(Task.Discovered, source);
  ask(ChoiceKind.Discover, options, catalog());
}

/** The effects that asked are on top again, and keep the picked card. */
export function finishDiscover(source: number, picked: number): void {
  stack[topFrame() + Frame.Card] = picked;
  createInHand(owner[source], catalog()[picked], Logged.Created);
}

/** ASM-4, ASM-5 */
export function startAssemble(source: number, triggerNames: number): void {
  const bases = basesWith(triggerNames, setup.drafted);
  if (bases.length === 0) return;
  if (setup.drafted) {
    const [base] = randomPick(1, bases);
    logNamed(Logged.Drafted, catalog()[base]);
    askDonor(source, base);
  } else {
    push(Task.BaseChosen, source);
    ask(ChoiceKind.Base, bases, catalog());
  }
}

export function askDonor(source: number, base: number): void {
  const donors = donorsOf(catalog()[base], setup.drafted);
  stack[push(Task.DonorChosen, source) + Frame.Card] = base;
  ask(ChoiceKind.Donor, setup.drafted ? randomPick(2, donors) : donors, catalog());
}

export function askHalf(source: number, base: number, donor: number): void {
  stack[push(Task.HalfChosen, source, Entity.Nobody, donor) + Frame.Card] = base;
  ask(ChoiceKind.Half, halvesThatSucceed(catalog()[base], catalog()[donor]), HALF_LABELS);
}

export function finishAssemble(source: number, base: number, donor: number, half: number): void {
  const cards = catalog();
  createInHand(owner[source], assemble(cards[base], cards[donor], half), Logged.Created);
}
