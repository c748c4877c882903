import { Half } from "../cards/ops.js";
import { Direction } from "../grid/layout.js";
import { FACINGS, THINGS } from "../grid/words.js";
import { Char } from "../input/chars.js";
import { parseJson, table } from "../input/fields.js";
import { Limit } from "../state/layout.js";
import { Command, compileLot, type Position, type Ref } from "./command.js";
import { Verb } from "./verbs.js";

const INTEGER = /^[+-]?\d+$/;
const ID = /^#\d+$/;
/** Printable ASCII with no escape, which needs no JSON parser. */
const PLAIN_NAME = /^"[ !#-[\]-~]*"$/;
const POSITION = /^([+-]?\d+),([+-]?\d+)$/;
const NOT_ASCII = /[\u0080-\uffff]/;
const HEROES = table({ hero0: ~0, hero1: ~1 });
export const HALVES = table<Half>({ top: Half.Top, bottom: Half.Bottom });

/** CMD-1: only an ASCII token can be a word. `toLowerCase` alone would turn the Kelvin sign into k. */
function fold(token: string): string {
  return NOT_ASCII.test(token) ? token : token.toLowerCase();
}

/** The tokens of a trimmed line (CMD-2). A reader that meets the wrong token clears `fits`, and parsing goes on. */
class Tokens {
  fits = true;
  private at = 0;
  /** The next token; empty at the end of the line. */
  private next = "";

  constructor(private readonly line: string) {
    this.take();
  }

  private isBlank(at: number): boolean {
    const char = this.line.charCodeAt(at);
    return char === Char.Space || char === Char.Tab;
  }

  private take(): string {
    const { line, next } = this;
    let end = this.at;
    while (end < line.length && this.isBlank(end)) end++;
    const start = end;
    if (end < line.length && line.charCodeAt(end) === Char.Quote) {
      end++;
      while (end < line.length && line.charCodeAt(end) !== Char.Quote)
        end += line.charCodeAt(end) === Char.Backslash ? 2 : 1;
    }
    while (end < line.length && !this.isBlank(end)) end++;
    this.next = line.slice(start, end);
    this.at = end;
    return next;
  }

  private require(condition: boolean): void {
    this.fits &&= condition;
  }

  get ended(): boolean {
    return this.next === "";
  }

  /** All that is left of the line. */
  rest(): string {
    this.require(!this.ended);
    const rest = this.next + this.line.slice(this.at);
    this.next = "";
    return rest;
  }

  word(): string {
    return fold(this.take());
  }

  /** Takes the next token if it is this word. */
  has(word: string): boolean {
    const found = this.next.length === word.length && fold(this.next) === word;
    if (found) this.take();
    return found;
  }

  integer(min: number, max: number): number {
    const token = this.take();
    const value = Number(token);
    this.require(INTEGER.test(token) && value >= min && value <= max);
    return value;
  }

  /** An integer in a range that 32 bits hold; -0 is 0. */
  small(min: number, max: number): number {
    return this.integer(min, max) | 0;
  }

  name(): string {
    const token = this.take();
    if (PLAIN_NAME.test(token)) return token.slice(1, -1);
    const name = parseJson(token);
    this.require(token.startsWith('"') && token.endsWith('"') && name !== undefined);
    return name as string;
  }

  card(): Ref {
    return ID.test(this.next) ? Number(this.take().slice(1)) : this.name();
  }

  target(): Ref {
    return HEROES.has(fold(this.next)) ? (HEROES.get(this.word()) as number) : this.card();
  }

  targets(): Ref[] {
    const targets = [this.target()];
    while (this.fits && !this.ended) targets.push(this.target());
    return targets;
  }

  /** CMD-9 */
  option(): Ref {
    if (HALVES.has(fold(this.next))) return this.word();
    return this.next.startsWith('"') ? this.name() : this.integer(-Infinity, Infinity);
  }

  half(): Half {
    const half = HALVES.get(this.word());
    this.require(half !== undefined);
    return half as Half;
  }

  thing(): number {
    const thing = THINGS.get(this.take());
    this.require(thing !== undefined);
    return thing as number;
  }

  position(): Position | undefined {
    const match = POSITION.exec(this.take());
    this.require(match !== null);
    return match ? [Number(match[1]), Number(match[2])] : undefined;
  }
}

function readArguments(command: Command, tokens: Tokens): void {
  switch (command.verb) {
    case Verb.Play:
      command.ref = tokens.card();
      if (tokens.has("on")) command.on = tokens.target();
      if (tokens.has("slot")) command.slot = tokens.small(0, Limit.Figure);
      break;
    case Verb.Power:
      if (tokens.has("on")) command.on = tokens.target();
      break;
    case Verb.Attack:
      command.ref = tokens.target();
      command.on = tokens.target();
      break;
    case Verb.Choose:
      command.ref = tokens.option();
      break;
    case Verb.Summon:
      command.player = tokens.small(0, 1);
      command.name = tokens.name();
      if (tokens.has("slot")) command.slot = tokens.small(0, Limit.Figure);
      if (tokens.has("at")) command.at = tokens.position();
      break;
    case Verb.Give:
      command.player = tokens.small(0, 1);
      command.name = tokens.name();
      break;
    case Verb.Draw:
      command.player = tokens.small(0, 1);
      break;
    case Verb.Damage:
      command.amount = tokens.small(1, Limit.Figure);
      command.targets = tokens.targets();
      break;
    case Verb.Destroy:
      command.targets = tokens.targets();
      break;
    case Verb.Place:
      command.thing = tokens.thing();
      command.at = tokens.position();
      break;
    case Verb.Define:
      command.lot = compileLot([parseJson(tokens.rest())]);
      break;
    case Verb.Assemble:
      command.name = tokens.name();
      command.donor = tokens.name();
      command.half = tokens.half();
      break;
  }
}

const VERBS = table<Verb>({
  play: Verb.Play,
  power: Verb.Power,
  attack: Verb.Attack,
  choose: Verb.Choose,
  summon: Verb.Summon,
  give: Verb.Give,
  draw: Verb.Draw,
  damage: Verb.Damage,
  destroy: Verb.Destroy,
  place: Verb.Place,
  define: Verb.Define,
  assemble: Verb.Assemble,
});

function stepCommand(direction: Direction): Command {
  const command = new Command(Verb.Step);
  command.direction = direction;
  return command;
}

/** The commands that take no arguments, made once. */
export const BARE_COMMANDS = table<Command>({
  ...Object.fromEntries(FACINGS.map((name, direction) => [name, stepCommand(direction)])),
  wait: stepCommand(Direction.Wait),
  end: new Command(Verb.End),
  undo: new Command(Verb.Undo),
  save: new Command(Verb.Save),
  load: new Command(Verb.Load),
});

/** CMD-1, for a trimmed line. */
export function isSkipped(line: string): boolean {
  return line === "" || line.startsWith("#");
}

/** For a trimmed line that is not skipped. */
export function parseCommand(line: string, combat: boolean): Command | "unknown command" | "bad arguments" {
  let command = BARE_COMMANDS.get(line);
  if (command) return command;
  const tokens = new Tokens(line);
  const word = tokens.word();
  const verb = VERBS.get(word);
  command = verb === undefined ? BARE_COMMANDS.get(word) : new Command(verb);
  if (!command || (verb === Verb.Attack && !combat)) return "unknown command";
  readArguments(command, tokens);
  return tokens.fits && tokens.ended ? command : "bad arguments";
}
