// From a line to a command, without a look at the position (CMD-13, errors 1 and 2).
import type { Half } from "./assemble.js";
import { refuse } from "./errors.js";
import type { Side } from "./state.js";
import { type CardToken, type TargetToken, Tokens } from "./tokens.js";
import { type Direction, type Form, parseThing } from "./words.js";

/** A command that starts something on the table or the grid. */
export type Move =
  | { word: "step"; direction: Direction | "wait" }
  | { word: "play"; card: CardToken; on: TargetToken | undefined; slot: number | undefined }
  | { word: "end" }
  | { word: "power"; on: TargetToken | undefined }
  | { word: "attack"; attacker: TargetToken; defender: TargetToken }
  | { word: "summon"; player: Side; name: string; slot: number | undefined; at: [number, number] | undefined }
  | { word: "give"; player: Side; name: string }
  | { word: "draw"; player: Side }
  | { word: "damage"; amount: number; targets: TargetToken[] }
  | { word: "destroy"; targets: TargetToken[] }
  | { word: "place"; thing: Form; at: [number, number] }
  | { word: "define"; lot: string[] }
  | { word: "assemble"; base: string; donor: string; half: Half };

/** A command that joins the history (CMD-10). */
export type Recorded = Move | { word: "choose"; answer: number | string };

export type Command = Recorded | { word: "undo" } | { word: "save" } | { word: "load" };

function optionalTarget(tokens: Tokens): TargetToken | undefined {
  return tokens.accept("on") ? tokens.target() : undefined;
}

function optionalSlot(tokens: Tokens): number | undefined {
  return tokens.accept("slot") ? tokens.numberIn(0, 999) : undefined;
}

function optionalTile(tokens: Tokens): [number, number] | undefined {
  return tokens.accept("at") ? tokens.tile() : undefined;
}

function optionalHalf(tokens: Tokens): Half | undefined {
  if (tokens.accept("top")) return "top";
  return tokens.accept("bottom") ? "bottom" : undefined;
}

function targets(tokens: Tokens): TargetToken[] {
  const list = [tokens.target()];
  while (!tokens.isDone()) list.push(tokens.target());
  return list;
}

/** The fields of each case are read in the order in which they are written. */
function readCommand(tokens: Tokens, combat: boolean): Command {
  const word = tokens.foldedWord();
  switch (word) {
    case "up":
    case "down":
    case "left":
    case "right":
    case "wait":
      return { word: "step", direction: word };
    case "play":
      return { word, card: tokens.card(), on: optionalTarget(tokens), slot: optionalSlot(tokens) };
    case "power":
      return { word, on: optionalTarget(tokens) };
    case "attack":
      if (!combat) refuse("unknown command");
      return { word, attacker: tokens.target(), defender: tokens.target() };
    case "choose":
      return { word, answer: optionalHalf(tokens) ?? (tokens.isAtName() ? tokens.name() : tokens.number()) };
    case "end":
    case "undo":
    case "save":
    case "load":
      return { word };
    case "summon":
      return {
        word,
        player: tokens.player(),
        name: tokens.name(),
        slot: optionalSlot(tokens),
        at: optionalTile(tokens),
      };
    case "give":
      return { word, player: tokens.player(), name: tokens.name() };
    case "draw":
      return { word, player: tokens.player() };
    case "damage":
      return { word, amount: tokens.numberIn(1, 999), targets: targets(tokens) };
    case "destroy":
      return { word, targets: targets(tokens) };
    case "place":
      return { word, thing: parseThing(tokens.word()) ?? refuse("bad arguments"), at: tokens.tile() };
    case "define":
      return { word, lot: [tokens.rest() || refuse("bad arguments")] };
    case "assemble":
      return { word, base: tokens.name(), donor: tokens.name(), half: optionalHalf(tokens) ?? refuse("bad arguments") };
    default:
      return refuse("unknown command");
  }
}

/** `line` is trimmed, and is not one that is skipped. `attack` is a command only with `combat` (COM-1). */
export function parseCommand(line: string, combat: boolean): Command {
  const tokens = new Tokens(line);
  const command = readCommand(tokens, combat);
  return tokens.isDone() ? command : refuse("bad arguments");
}
