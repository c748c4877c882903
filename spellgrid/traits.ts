import { TRIGGER_NAMES } from "../generators/draft/text.js";
import { type Frame, readFrames } from "../generators/frames/frame.js";
import { bare, kindOf } from "../generators/frames/rules.js";
import {
  cellsOf,
  type Level,
  LIMITS,
  labelOf,
  type Node,
  nodesIn,
  OBJECT_NOUNS,
  STEPS,
  type Trigger,
  termOf,
} from "../generators/model.js";
import type { Trace } from "../harness/core/case.js";
import { definedBy, PLAINEST_EFFECT } from "./shrink/card-passes.js";
import { levelOf } from "./shrink/case-edits.js";

/** Shrinking puts these wherever anything would do. */
const PLAIN = new Set([PLAINEST_EFFECT.type, "", "minion", "spell", "IS"]);
const PLAIN_COMMANDS = [...STEPS, "play", "summon", "give", "damage", "destroy", "place"];

export const COMMON_TRAITS = [
  ...TRIGGER_NAMES,
  ...["pattern", "on death", "on damage", "end", "power", "setPower", "choose"],
  ...["dealDamage", "destroy", "count", "statOf", "compare", "a body"],
  ...["YOU", "PUSH", "SINK", "ALL", "NOT", "AND", "TEXT", "MINION", "DEATHRATTLE", "BATTLECRY"],
];

/** The kinds of text, word, command and position that a shrunk case still holds. */
export function traits({ case: shrunk, frames: texts }: Trace): string[] {
  const { script } = shrunk;
  const level = levelOf(shrunk) ?? {};
  const frames = readFrames(texts).slice(0, script.length + 1);
  return [
    ...nodesIn([level.cards, script.map(definedBy)]).map(nameOf),
    ...gridTraits(level, script, frames),
    ...frames.flatMap(({ command, hasState }) => (hasState && !PLAIN_COMMANDS.includes(command) ? command : [])),
    ...script.flatMap(oddCharacters),
    ...frames.flatMap((frame, i) => positionTraits(frame, i === frames.length - 1)),
    level.assemble === "drafted" ? "drafting" : "",
  ].filter((trait) => !PLAIN.has(trait));
}

function nameOf(node: Node): string {
  if (node.kind === "trigger" && node.on) return labelOf(node.on as Trigger);
  if (typeof node.keyword === "string") return node.keyword;
  return "left" in node ? "a condition" : termOf(node);
}

function gridTraits({ grid = [], gridRules, minions = [] }: Level, script: string[], frames: Frame[]): string[] {
  const stacks = cellsOf(grid).flat();
  const placed = script.flatMap((line) => /^place (\S+)/.exec(line)?.[1] ?? []);
  const words = [...stacks.flat(), ...placed].map(bare).filter((word) => /^[A-Z]+$/.test(word));
  const rules = frames.flatMap((frame) => frame.rules.value);
  const converts = rules.some(
    ({ verb, last, negative, kinds }) =>
      verb === "IS" && (last === "TEXT" || OBJECT_NOUNS.includes(last)) && (!negative || kinds.includes(last)),
  );
  return [
    ...words.filter((word) => !OBJECT_NOUNS.includes(word)),
    converts && frames.some(({ command }) => STEPS.includes(command)) ? "conversion" : "",
    stacks.some((stack) => stack.filter((thing) => kindOf(thing) === "TEXT").length > 1) ? "a stack of words" : "",
    gridRules === "original" ? "the original movement" : "",
    minions.some(({ at }) => at) ? "a body" : "",
  ];
}

/** Those outside names and JSON that a plainly spelt command never holds. */
function oddCharacters(line: string): string[] {
  const odd = /^\s*define\b/i.test(line) ? [] : (line.replace(/"(?:[^"\\]|\\.)*"/g, "").match(/[^\w #,:"]/gu) ?? []);
  return odd.map(
    (character) => `${character > "~" ? "a character outside ASCII" : JSON.stringify(character)} in a command`,
  );
}

/** A pause or an end counts only if a command comes after it. */
function positionTraits({ hasState, error, paused, status, players }: Frame, isLast: boolean): string[] {
  if (!hasState) return [];
  return [
    error ? `the ${error}` : "",
    paused && !isLast ? "a pause" : "",
    status !== "playing" && !isLast ? "the game's end" : "",
    players.value.some(({ board }) => board.length >= LIMITS.row) ? "a full row" : "",
    players.value.some(({ hand }) => hand.length >= LIMITS.hand) ? "a full hand" : "",
  ];
}
