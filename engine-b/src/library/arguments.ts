import type { Command, Position, Ref } from "../commands/command.js";
import { BARE_COMMANDS } from "../commands/parse.js";
import { Verb } from "../commands/verbs.js";
import { isObject, isWhole } from "../input/fields.js";
import { Limit } from "../state/layout.js";
import { CommandError } from "./errors.js";

// The library's arguments, checked as the parser checks a line's tokens.

function badArgument(expected: string): CommandError {
  return new CommandError("bad arguments", `expected ${expected}`);
}

/** For a value that was looked up in a table. */
export function known<Value>(value: Value | undefined, expected: string): Value {
  if (value === undefined) throw badArgument(expected);
  return value;
}

export function toStep(direction: unknown): Command {
  const command = BARE_COMMANDS.get(direction);
  if (command?.verb !== Verb.Step) throw badArgument("up, down, left, right or wait");
  return command;
}

function inRange(value: unknown, min: number, max: number, what: string): number {
  if (!isWhole(value, min, max)) throw badArgument(`${what} from ${min} to ${max}`);
  return value | 0;
}

export function toPlayer(player: unknown): number {
  return inRange(player, 0, 1, "a player");
}

export function toAmount(amount: unknown): number {
  return inRange(amount, 1, Limit.Figure, "an amount");
}

export function toSlot(slot: unknown): number {
  return slot === undefined ? Limit.Figure : inRange(slot, 0, Limit.Figure, "a slot");
}

export function toName(name: unknown): string {
  if (typeof name !== "string") throw badArgument("a name");
  return name;
}

export function toCard(card: unknown): Ref {
  if (typeof card !== "string" && !isWhole(card, 0, Infinity)) throw badArgument("an id or a name");
  return card;
}

export function toOption(option: unknown): Ref {
  if (typeof option !== "string" && !isWhole(option, -Infinity, Infinity)) throw badArgument("a number or a name");
  return option;
}

export function toTarget(target: unknown): Ref {
  if (isWhole(target, 0, Infinity)) return target;
  if (target === "hero0") return ~0;
  if (target === "hero1") return ~1;
  if (!isObject(target)) throw badArgument('"hero0", "hero1", an id or { name } as a target');
  return toName(target.name);
}

export function toTargets(targets: unknown): Ref[] {
  if (!Array.isArray(targets) || targets.length === 0) throw badArgument("a list of at least one target");
  const refs: Ref[] = [];
  for (const target of targets) refs.push(toTarget(target));
  return refs;
}

export function toPosition(at: unknown): Position {
  const fits = Array.isArray(at) && at.length === 2 && Number.isInteger(at[0]) && Number.isInteger(at[1]);
  if (!fits) throw badArgument("a tile as [x, y]");
  return [at[0], at[1]];
}
