import type { Case } from "../../harness/core/case.js";
import type { GenerateOptions } from "../../harness/core/game.js";
import { DIRECTIONS } from "../model.js";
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
  /** The level may be invalid on purpose. */
  spoiled = false;
  #board: Board | undefined;

  constructor(seed: number, options: GenerateOptions, catalog: Catalog, library: CardLibrary) {
    super(DIMENSIONS[options.size], catalog.guesses);
    this.swarm = new Swarm<Draft>(seed, catalog.mechanics, new Set(options.mechanics), this);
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
    else if (this.on("cards") && random.chance(0.5)) this.deliver((scope) => this.text.effects(scope));
    else swarm.one("move");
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

  toCase(): Case {
    const { level: setup, script, malformed, spoiled } = this;
    return { setup, script, ...(spoiled && { invalid: true }), ...(malformed.length > 0 && { malformed }) };
  }
}
