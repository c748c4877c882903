import type { Case } from "../../harness/case.js";
import type { GenerateOptions } from "../../harness/game.js";
import type { Random } from "../../harness/random.js";
import type { Payload } from "../mechanic.js";
import { DIRECTIONS, type Level } from "../model.js";
import type { Swarm } from "../swarm.js";
import { Board } from "./board.js";
import { Cards } from "./cards.js";
import { DIMENSIONS, type Dimensions } from "./sizes.js";
import { Table } from "./table.js";
import { Text } from "./text.js";

/** A case in the making. The level stays open while the script grows, so a move can add the cards that it needs. */
export class Draft {
  readonly size: Dimensions;
  readonly text = new Text(this);
  readonly cards: Cards;
  readonly table = new Table(this);
  level: Level = { stockCards: false };
  script: string[] = [];
  malformed: number[] = [];
  /** The level may be invalid on purpose. */
  spoiled = false;
  #board: Board | undefined;

  constructor(
    readonly swarm: Swarm,
    options: GenerateOptions,
  ) {
    this.size = DIMENSIONS[options.size];
    this.cards = new Cards(this, options.cards);
  }

  get random(): Random {
    return this.swarm.random;
  }

  on(mechanic: string): boolean {
    return this.swarm.on(mechanic);
  }

  /** Only for mechanics that need `step`. */
  get board(): Board {
    this.#board ??= new Board(this);
    return this.#board;
  }

  /** Until the first line, what a move sets up goes into the level; after it, into the script. */
  get begun(): boolean {
    return this.script.length > 0;
  }

  /** A command that is meant to be accepted, and to enter the history. */
  say(line: string): void {
    this.table.remember();
    this.script.push(line);
  }

  /** A line that is meant to leave the history alone. */
  aside(line: string): void {
    this.script.push(line);
  }

  sayMalformed(line: string): void {
    this.malformed.push(this.script.push(line) - 1);
  }

  move(): void {
    const { random, swarm } = this;
    if (this.on("step") && random.chance(this.on("cards") ? 0.4 : 0.8)) this.step(random.pick([0, 0, 0.1, 0.25]));
    else if (this.on("cards") && random.chance(0.5)) this.deliver((scope) => this.text.effects(scope));
    else swarm.one("move", (mechanic) => mechanic.move(this));
  }

  deliver(payload: Payload): void {
    this.swarm.one("deliver", (mechanic) => mechanic.deliver(this, payload));
  }

  /** One step, for which each mechanic sets its scene with the given chance. */
  step(staging: number, direction = this.random.pick(DIRECTIONS), waits = this.random.chance(0.12)): void {
    if (staging > 0)
      this.swarm.each("stage", (mechanic) => this.random.chance(staging) && mechanic.stage(this, direction));
    this.say(waits ? "wait" : direction);
    this.table.afterStep();
  }

  /** Fills the level in; `finish` hooks then rewrite `level` and `script`. */
  seal(): void {
    const grid = this.#board?.rows();
    this.level = { ...this.level, ...(grid && { grid }), ...this.cards.toLevel(), ...this.table.toLevel() };
  }

  toCase(): Case {
    const { level: setup, script, malformed, spoiled } = this;
    return { setup, script, ...(spoiled && { invalid: true }), ...(malformed.length > 0 && { malformed }) };
  }
}
