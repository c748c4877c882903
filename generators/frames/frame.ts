import { cellsOf } from "../model.js";
import { remembering } from "./remembering.js";
import { parseRule, type Rule } from "./rules.js";

/** The one reader of frames (OUT-1 to OUT-5). It never throws: text that it does not know reads as absent. */

export interface ShownCard {
  id: number;
  /** The name as printed, with its quotes. */
  quoted: string;
  /** Absent for a spell. */
  attack?: number;
  health?: number;
  fullHealth?: number;
  marked: boolean;
  /** The words that end its line, such as those of COM-13. A new one needs no edit here. */
  states: string[];
}

export interface ShownPlayer {
  health: number;
  armor: number;
  fatigue: number;
  deck: number;
  board: ShownCard[];
  hand: ShownCard[];
  power?: string;
}

export interface LogEvent {
  /** Its first word. */
  name: string;
  /** The whole event, without its indent. */
  text: string;
  depth: number;
  /** The id that follows the name, or NaN. */
  id: number;
}

/** Parsed on demand, and shared by the following frames for as long as its text stays the same. */
export class Section<T> {
  #value: T | undefined;
  #lines: string[] | undefined;

  constructor(
    readonly text: string,
    private readonly parse: (lines: string[]) => T,
  ) {}

  get lines(): string[] {
    this.#lines ??= this.text === "" ? [] : this.text.split("\n");
    return this.#lines;
  }

  get value(): T {
    this.#value ??= this.parse(this.lines);
    return this.#value;
  }
}

export class Frame {
  /** The trimmed line; empty for the start frame and for a skipped line. */
  readonly line: string = "";
  /** The line's first word, in lower case. */
  readonly command: string = "";
  /** A refusal, or the reason of a stop. */
  readonly error: string | undefined;
  /** False for a refused or skipped line, whose sections are empty. */
  readonly hasState: boolean;
  readonly status: string;
  readonly active: number;
  readonly grid: Section<string[][][]>;
  readonly rules: Section<Rule[]>;
  readonly players: Section<ShownPlayer[]>;
  readonly choice: Section<{ kind: string; options: string[] }>;
  readonly log: Section<LogEvent[]>;
  /** From `Status:` up to the log. */
  readonly state: string;
  #inPlay: ShownCard[] | undefined;

  constructor(
    readonly text: string,
    previous?: Frame,
  ) {
    let at = 0;
    const takeLine = (start: string): string | undefined => {
      if (!text.startsWith(start, at)) return undefined;
      const end = text.indexOf("\n", at);
      const rest = text.slice(at + start.length, end < 0 ? text.length : end);
      at += start.length + rest.length + 1;
      return rest;
    };
    const takeUpTo = <T>(end: number, parse: (lines: string[]) => T, old?: Section<T>): Section<T> => {
      const own = end < at ? "" : text.slice(at, end);
      at = Math.max(at, end + 1);
      return old?.text === own ? old : new Section(own, parse);
    };
    this.line = takeLine("> ") ?? "";
    this.command = /^[^ \t]*/.exec(this.line)?.[0].toLowerCase() ?? "";
    this.error = takeLine("Error: ");
    const stateAt = at;
    const status = takeLine("Status: ") ?? "";
    this.hasState = status !== "";
    this.status = status.slice(0, status.indexOf(","));
    this.active = Number(status.at(-1));
    const hasGrid = takeLine("Grid:") !== undefined;
    this.grid = takeUpTo(hasGrid ? text.indexOf("\nRules:", at) : -1, cellsOf, previous?.grid);
    takeLine("Rules:");
    this.rules = takeUpTo(hasGrid ? text.indexOf("\nPlayer 0:", at - 1) : -1, parseRules, previous?.rules);
    const logAt = text.indexOf("\nLog:", at);
    const choiceAt = text.indexOf("\nChoice: ", at);
    this.players = takeUpTo(choiceAt < 0 ? logAt : choiceAt, parsePlayers, previous?.players);
    this.choice = takeUpTo(choiceAt < 0 ? -1 : logAt, parseChoice, previous?.choice);
    this.state = this.hasState ? text.slice(stateAt, logAt) : "";
    takeLine("Log:");
    this.log = takeUpTo(text.length, parseLog, previous?.log);
  }

  get paused(): boolean {
    return this.choice.text !== "";
  }

  get inPlay(): ShownCard[] {
    const [first, second] = this.players.value;
    this.#inPlay ??= (first?.board ?? []).concat(second?.board ?? []);
    return this.#inPlay;
  }

  /** Whether the command entered the history (CMD-10). */
  get inHistory(): boolean {
    return (
      this.hasState && this.line !== "" && this.command !== "undo" && this.command !== "save" && this.command !== "load"
    );
  }
}

/** A frame's `state`, without reading the rest. */
export function stateOf(text: string): string {
  const start = text.startsWith("Status: ") ? 0 : text.indexOf("\nStatus: ") + 1;
  return text.startsWith("Status: ", start) ? text.slice(start, text.indexOf("\nLog:", start)) : "";
}

let last: { texts: readonly string[]; frames: Frame[] } | undefined;

/** Every oracle reads the same frames in turn, so the last reading is kept. */
export function readFrames(texts: readonly string[]): Frame[] {
  if (last?.frames.length === texts.length && last.texts.every((text, i) => text === texts[i])) return last.frames;
  let previous: Frame | undefined;
  const frames = texts.map((text) => {
    const frame = new Frame(text, previous);
    if (frame.hasState) previous = frame;
    return frame;
  });
  last = { texts: [...texts], frames };
  return frames;
}

export function unquote(quoted: string): string {
  if (/^"[^"\\]*"$/.test(quoted)) return quoted.slice(1, -1);
  try {
    return JSON.parse(quoted);
  } catch {
    return quoted;
  }
}

const HERO = /^Player \d: health (-?\d+), armor (\d+), fatigue (\d+), deck (\d+)/;
const CARD = /^ {2}(board|hand) #(\d+) (".*")(?: (-?\d+)\/(-?\d+))?(?: of (\d+))?( marked)?([^"]*)$/s;

const cardOn = remembering(parseCard);
const ruleOn = remembering((line) => parseRule(line.trim()));

function parseCard(line: string): ShownCard | undefined {
  const card = CARD.exec(line);
  if (!card) return undefined;
  const isMinion = card[4] !== undefined;
  return {
    id: +card[2],
    quoted: card[3],
    attack: isMinion ? +card[4] : undefined,
    health: isMinion ? +card[5] : undefined,
    fullHealth: isMinion ? +(card[6] ?? card[5]) : undefined,
    marked: card[7] !== undefined,
    states: card[8] === "" ? [] : card[8].slice(1).split(" "),
  };
}

function parsePlayers(lines: string[]): ShownPlayer[] {
  const players: ShownPlayer[] = [];
  for (const line of lines) {
    const player = players.at(-1);
    const card = line.startsWith("Player") ? undefined : cardOn(line);
    if (card) {
      (line.startsWith("  board") ? player?.board : player?.hand)?.push(card);
      continue;
    }
    const hero = HERO.exec(line);
    if (hero)
      players.push({ health: +hero[1], armor: +hero[2], fatigue: +hero[3], deck: +hero[4], board: [], hand: [] });
    else if (player && line.startsWith("  power ")) player.power = unquote(line.slice("  power ".length));
  }
  return players;
}

function parseRules(lines: string[]): Rule[] {
  return lines.map(ruleOn).filter((rule) => rule !== undefined);
}

function parseChoice([heading = "", ...options]: string[]): { kind: string; options: string[] } {
  return {
    kind: heading.slice("Choice: ".length),
    options: options.map((line) => unquote(line.replace(/^ *\d+ /, ""))),
  };
}

function parseLog(lines: string[]): LogEvent[] {
  return lines.map((line) => {
    const text = line.trimStart();
    const space = text.indexOf(" ");
    const id = text[space + 1] === "#" ? Number.parseInt(text.slice(space + 2), 10) : Number.NaN;
    return { name: space < 0 ? text : text.slice(0, space), text, depth: (line.length - text.length) / 2 - 1, id };
  });
}
