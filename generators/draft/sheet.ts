import type { Random } from "../../harness/core/random.js";
import type { Level } from "../model.js";
import type { MechanicName } from "../names.js";
import { Forecast, type Guesses } from "./forecast.js";
import type { ActiveMechanics } from "./hooks.js";
import type { Dimensions } from "./sizes.js";

/** The level and script written so far, and the forecast that follows the script. Every part of a draft writes here. */
export abstract class Sheet {
  abstract readonly swarm: ActiveMechanics;
  level: Level = { stockCards: false };
  script: string[] = [];
  /** Indexes of the lines that are malformed on purpose. */
  malformed: number[] = [];
  /** The forecast after the script's last line. */
  now: Forecast;
  /** The forecast before each command of the history (CMD-10). */
  history: Forecast[] = [];
  saved: { now: Forecast; history: Forecast[] } | undefined;

  constructor(
    readonly size: Dimensions,
    guesses: Guesses,
  ) {
    this.now = new Forecast(guesses);
  }

  get random(): Random {
    return this.swarm.random;
  }

  on(mechanic: MechanicName): boolean {
    return this.swarm.on(mechanic);
  }

  /** Until the first line, what a move sets up goes into the level; after it, into the script. */
  get begun(): boolean {
    return this.script.length > 0;
  }

  /** Adds a command that is meant to be accepted, and to enter the history. */
  say(line: string): void {
    this.history.push(this.now.copy());
    this.script.push(line);
  }

  /** Adds a line that is meant to leave the history alone. */
  aside(line: string): void {
    this.script.push(line);
  }

  sayMalformed(line: string): void {
    this.malformed.push(this.script.push(line) - 1);
  }

  undo(): void {
    this.aside("undo");
    this.now = this.history.pop() ?? this.now;
  }

  save(): void {
    this.aside("save");
    this.saved = { now: this.now.copy(), history: this.history.map((forecast) => forecast.copy()) };
  }

  load(): void {
    this.aside("load");
    this.now = this.saved?.now.copy() ?? this.now;
    this.history = this.saved?.history.map((forecast) => forecast.copy()) ?? this.history;
  }
}
