import type { Case } from "../../harness/core/case.js";
import type { GenerateOptions } from "../../harness/core/game.js";
import { DIRECTIONS, type Level } from "../model.js";
import { Board } from "./board.js";
import { type CardLibrary, Cards } from "./cards.js";
import { type Asks, Choices } from "./choices.js";
import type { Guesses } from "./forecast.js";
import type { Payload } from "./hooks.js";
import { Sheet } from "./sheet.js";
import { DIMENSIONS } from "./sizes.js";
import { type Member, Swarm } from "./swarm.js";
import { Table } from "./table.js";
import { Text } from "./text.js";

const PLAY_SHARE = 0.2;

/** All the mechanics, with what they say of their effects. A stock card may hold an effect whose mechanic is off. */
export interface Catalog {
  mechanics: readonly Member<Draft>[];
  guesses: Guesses;
  asks: Asks;
}

/** A case in the making. The level stays open while the script grows, so a move can add the cards that it needs. */
export class Draft extends Sheet {
  readonly swarm: Swarm<Draft>;
  readonly text = new Text(this);
  readonly choices: Choices;
  readonly cards: Cards;
  readonly table: Table;
  /** Moves that must come before any other, while the level is still as `prepare` left it. */
  readonly opening: (() => void)[] = [];
  /** The level may be invalid on purpose. */
  spoiled = false;
  #board: Board | undefined;
  readonly #done = new Set<string>();

  constructor(seed: number, options: GenerateOptions, catalog: Catalog, library: CardLibrary) {
    super(DIMENSIONS[options.size], catalog.guesses);
    this.swarm = new Swarm<Draft>(
      seed,
      catalog.mechanics,
      { allowed: new Set(options.mechanics), focus: options.focus ?? [] },
      this,
    );
    this.choices = new Choices(catalog.asks);
    this.cards = new Cards(this, this.text, this.choices, library);
    this.table = new Table(this, this.choices, () => this.board.tile());
  }

  /** Only for mechanics that need `step`. */
  get board(): Board {
    this.#board ??= new Board(this);
    return this.#board;
  }

  move(): void {
    const { random, swarm } = this;
    if (this.on("step") && random.chance(this.on("cards") ? 0.4 : 0.8)) this.step(random.pick([0, 0, 0.1, 0.25]));
    else if (random.chance(PLAY_SHARE) && swarm.has("play")) swarm.one("play");
    else if (this.on("cards") && random.chance(0.5)) this.deliver((scope) => this.text.effects(scope));
    else swarm.one("move");
  }

  /** True only the first time that it is asked with this name. */
  isFirst(name: string): boolean {
    return this.#done.size < this.#done.add(name).size;
  }

  deliver(payload: Payload): void {
    this.swarm.one("deliver", payload);
  }

  /** Adds one step. Each mechanic first sets its scene, with the chance `staging`. */
  step(staging: number, direction = this.random.pick(DIRECTIONS), waits = this.random.chance(0.12)): void {
    if (staging > 0) this.swarm.each("stage", [direction], () => this.random.chance(staging));
    this.say(waits ? "wait" : direction);
    this.table.afterStep();
  }

  /** Fills the level in. The `finish` hooks then rewrite `level` and `script`. */
  seal(): void {
    const grid = this.#board?.rows();
    this.level = { ...this.level, ...(grid && { grid }), ...this.cards.toLevel(), ...this.table.toLevel() };
  }

  /** Takes a level that is probably invalid. If it turns out valid the script may not fit it, so that is cut short. */
  refuse(level: unknown, lines = 2): void {
    this.level = level as Level;
    this.spoiled = true;
    this.script = this.script.slice(0, lines);
    this.malformed = this.malformed.filter((index) => index < lines);
  }

  toCase(): Case {
    const { level: setup, script, malformed, spoiled } = this;
    return { setup, script, ...(spoiled && { invalid: true }), ...(malformed.length > 0 && { malformed }) };
  }
}
