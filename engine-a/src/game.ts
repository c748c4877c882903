// The library's Game (docs/spec/library.md). A call writes its command as a line, so both are refused alike.
import { findCard } from "./commands.js";
import { Refusal, refuse } from "./errors.js";
import { jsonOf } from "./files.js";
import { indented, lineFrame, positionFrame } from "./frame.js";
import type { Level } from "./level.js";
import { type ChooserFunction, LibrarySession } from "./library-session.js";
import { parseCommand } from "./parse.js";
import { CardError, CommandError, reportingRefusals } from "./public-errors.js";
import { listRules, readRules } from "./rules.js";
import { quote, type Status } from "./state.js";
import { DIRECTIONS, type Direction } from "./words.js";

export type Target = "hero0" | "hero1" | number | { name: string };
export type Tile = readonly [x: number, y: number];

export interface LogNode {
  event: string;
  children: LogNode[];
}

/** A value that must stay one token of the line. */
function token(value: unknown): string {
  const text = String(value);
  if (!/^[^\s"]+$/.test(text)) throw new CommandError("bad arguments");
  return text;
}

function targetToken(target: Target): string {
  if (typeof target === "number") return `#${target}`;
  return typeof target === "string" ? token(target) : quote(target?.name);
}

function optional<Value>(keyword: string, value: Value | undefined, write: (value: Value) => string): string {
  return value === undefined ? "" : ` ${keyword} ${write(value)}`;
}

export class Game {
  readonly #session: LibrarySession;

  constructor(level: Level) {
    this.#session = new LibrarySession(level);
  }

  #run(line: string): void {
    reportingRefusals(() => this.#session.run(parseCommand(line)));
  }

  #define(cards: unknown[]): void {
    let lot: string[];
    try {
      lot = Array.from(cards, jsonOf);
    } catch (cause) {
      refuse("invalid card", cause as Error);
    }
    this.#session.run({ word: "define", lot });
  }

  step(direction: Direction | "wait"): void {
    if (direction !== "wait" && !DIRECTIONS.includes(direction)) throw new CommandError("bad arguments");
    this.#run(direction);
  }

  play(card: number | string, options: { on?: Target; slot?: number } = {}): void {
    const played = typeof card === "number" ? `#${card}` : quote(card);
    this.#run(`play ${played}${optional("on", options.on, targetToken)}${optional("slot", options.slot, token)}`);
  }

  power(options: { on?: Target } = {}): void {
    this.#run(`power${optional("on", options.on, targetToken)}`);
  }

  end(): void {
    this.#run("end");
  }

  choose(answer: number | string): void {
    this.#run(`choose ${typeof answer === "number" ? answer : quote(answer)}`);
  }

  undo(): void {
    this.#run("undo");
  }

  save(): void {
    this.#run("save");
  }

  load(): void {
    this.#run("load");
  }

  summon(player: number, name: string, options: { slot?: number; at?: Tile } = {}): void {
    const where = optional("slot", options.slot, token) + optional("at", options.at, token);
    this.#run(`summon ${token(player)} ${quote(name)}${where}`);
  }

  give(player: number, name: string): void {
    this.#run(`give ${token(player)} ${quote(name)}`);
  }

  draw(player: number): void {
    this.#run(`draw ${token(player)}`);
  }

  damage(amount: number, targets: Target[]): void {
    this.#run(`damage ${token(amount)} ${targets.map(targetToken).join(" ")}`);
  }

  destroy(targets: Target[]): void {
    this.#run(`destroy ${targets.map(targetToken).join(" ")}`);
  }

  place(thing: string, at: Tile): void {
    this.#run(`place ${token(thing)} ${token(at)}`);
  }

  define(card: unknown): void {
    reportingRefusals(() => this.#define([card]));
  }

  registerCards(cards: unknown[]): void {
    if (!Array.isArray(cards)) throw new CardError("cards: expected a list");
    reportingRefusals(() => {
      try {
        this.#define(cards);
      } catch (error) {
        throw error instanceof Refusal && error.cause ? new CardError(error.cause.message) : error;
      }
    });
  }

  /** Returns the name of the result. */
  assemble(base: string, donor: string, half: "top" | "bottom"): string {
    this.#run(`assemble ${quote(base)} ${quote(donor)} ${token(half)}`);
    const [event] = this.log();
    return JSON.parse(event.slice("Assembled ".length));
  }

  /** Runs one line of a script, and returns its frame. */
  command(line: string): string {
    const outcome = this.#session.runLine(line);
    return lineFrame(this.#session.state, outcome);
  }

  frame(): string {
    return positionFrame(this.#session.state);
  }

  status(): Status {
    return this.#session.state.status;
  }

  choice(): { kind: string; options: string[] } | undefined {
    return structuredClone(this.#session.state.paused?.choice);
  }

  cost(name: string): number {
    return reportingRefusals(() => findCard(this.#session.state, name).cost);
  }

  log(): string[] {
    return this.#session.state.log.map(indented);
  }

  logTree(): LogNode[] {
    const roots: LogNode[] = [];
    // The latest event at each depth. An activation that was opened before a pause leaves a gap.
    const latest: (LogNode | undefined)[] = [];
    for (const { depth, event } of this.#session.state.log) {
      const node = { event, children: [] };
      (latest[depth - 1]?.children ?? roots).push(node);
      latest[depth] = node;
    }
    return roots;
  }

  rules(): string[] {
    return listRules(readRules(this.#session.state.grid));
  }

  activeRules(): string[] {
    return this.rules().filter((rule) => !rule.endsWith(" (cancelled)"));
  }

  /** The function answers every later choice. A command that it gives in turn is refused with `choice pending`. */
  setChooser(chooser: ChooserFunction): void {
    this.#session.setChooser(chooser);
  }
}
