// The library's Game (docs/spec/library.md). A call writes its command as a line, so both are refused alike.
import * as write from "./call-arguments.js";
import { findCard } from "./commands.js";
import { Refusal, refuse } from "./errors.js";
import { jsonOf } from "./files.js";
import { indented, lineFrame, positionFrame } from "./frame.js";
import type { Level } from "./level.js";
import { type ChooserFunction, LibrarySession } from "./library-session.js";
import { parseCommand } from "./parse.js";
import { CardError, CommandError, reportingRefusals } from "./public-errors.js";
import { listRules, readRules } from "./rules.js";
import type { Status } from "./state.js";
import { DIRECTIONS, type Direction } from "./words.js";

export type Target = "hero0" | "hero1" | number | { name: string };
export type Tile = readonly [x: number, y: number];

export interface LogNode {
  event: string;
  children: LogNode[];
}

export class Game {
  readonly #session: LibrarySession;

  constructor(level: Level) {
    this.#session = new LibrarySession(level);
  }

  #run(line: string): void {
    reportingRefusals(() => this.#session.run(parseCommand(line, this.#session.state.level.combat)));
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
    this.#run(write.oneOf(direction, [...DIRECTIONS, "wait"]));
  }

  play(card: number | string, options: { on?: Target; slot?: number } = {}): void {
    const played = typeof card === "number" ? `#${card}` : write.name(card);
    this.#run(`play ${played}${write.options(options, { on: write.target, slot: write.number })}`);
  }

  power(options: { on?: Target } = {}): void {
    this.#run(`power${write.options(options, { on: write.target })}`);
  }

  attack(attacker: Target, defender: Target): void {
    // CMD-13 puts this error before `bad arguments`.
    if (!this.#session.state.level.combat) throw new CommandError("unknown command");
    this.#run(`attack ${write.target(attacker)} ${write.target(defender)}`);
  }

  end(): void {
    this.#run("end");
  }

  choose(answer: number | string): void {
    this.#run(`choose ${typeof answer === "number" ? answer : write.name(answer)}`);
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
    const where = write.options(options, { slot: write.number, at: write.tile });
    this.#run(`summon ${write.number(player)} ${write.name(name)}${where}`);
  }

  give(player: number, name: string): void {
    this.#run(`give ${write.number(player)} ${write.name(name)}`);
  }

  draw(player: number): void {
    this.#run(`draw ${write.number(player)}`);
  }

  damage(amount: number, targets: Target[]): void {
    this.#run(`damage ${write.number(amount)} ${write.targets(targets)}`);
  }

  destroy(targets: Target[]): void {
    this.#run(`destroy ${write.targets(targets)}`);
  }

  place(thing: string, at: Tile): void {
    this.#run(`place ${write.thing(thing)} ${write.tile(at)}`);
  }

  define(card: unknown): void {
    reportingRefusals(() => this.#define([card]));
  }

  registerCards(cards: unknown[]): void {
    write.expect(Array.isArray(cards));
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
    this.#run(`assemble ${write.name(base)} ${write.name(donor)} ${write.oneOf(half, ["top", "bottom"])}`);
    const [event] = this.log();
    return JSON.parse(event.slice("Assembled ".length));
  }

  /** Runs one line of a script, and returns its frame. */
  command(line: string): string {
    write.expect(typeof line === "string");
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
    write.expect(typeof name === "string");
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
    write.expect(typeof chooser === "function");
    this.#session.setChooser(chooser);
  }
}
