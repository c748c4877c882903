import { type Answer, type Both, both, type Case, SIDES } from "../core/case.js";
import { UserError } from "../core/errors.js";
import type { Game, NamedGame } from "../core/game.js";
import { BatchEngine } from "./batch-engine.js";
import { type Engine, type Limits, Request } from "./engine.js";
import { PerCaseEngine, SETUP_SLOT } from "./per-case-engine.js";
import type { EngineSpec } from "./spec.js";

/** How many cases back a leak of state can be traced. */
const MEMORY_CASES = 1000;

/** A game and the two engines under test. */
export interface Rig {
  game: NamedGame;
  engines: Both<EngineSpec>;
  limits: Limits;
  /** Stands between the rig and engine b; for the canary. */
  tamper?(answer: Answer): Answer;
  /** Where fresh processes come from, if they are started ahead. */
  newPair?(): Pair;
}

export function openEngine(command: string, limits: Limits, skips?: (line: string) => boolean): Engine {
  return command.includes(SETUP_SLOT)
    ? new PerCaseEngine(command, limits, skips)
    : new BatchEngine(command, limits).warm();
}

/** One process of each engine. */
export class Pair {
  readonly engines: Both<Engine>;
  #players: Both<Engine> | undefined;
  readonly #recent: { id: number; line: Buffer }[] = [];

  constructor(readonly rig: Rig) {
    this.engines = both((side) => openEngine(rig.engines[side].command, rig.limits, rig.game.skips));
  }

  async ask(asked: Case): Promise<Both<Answer> & { id: number }> {
    for (const earlier of asked.before ?? []) await this.ask(earlier);
    const request = new Request(asked);
    const engines = asked.via ? this.#openPlayers() : this.engines;
    if (!asked.via) this.remember(request);
    const [a, b] = await Promise.all([engines.a.ask(request), engines.b.ask(request)]);
    return { id: request.id, a, b: this.rig.tamper?.(b) ?? b };
  }

  remember({ id, line }: Request): void {
    if (this.#recent.push({ id, line }) > MEMORY_CASES) this.#recent.shift();
  }

  /** What these processes ran before that request, oldest first. */
  casesBefore(id: number): Case[] {
    return this.#recent
      .filter((request) => request.id < id)
      .map(({ line }) => {
        const { setup, script }: Case = JSON.parse(line.toString());
        return { setup, script };
      });
  }

  close(): void {
    for (const side of SIDES) {
      this.engines[side].close();
      this.#players?.[side].close();
    }
  }

  #openPlayers(): Both<Engine> {
    this.#players ??= both((side) => {
      const { playCommand, command } = this.rig.engines[side];
      const play = command.includes(SETUP_SLOT) ? command : playCommand;
      if (!play) throw new UserError(`this case goes through "play": give --${side} a command with ${SETUP_SLOT}`);
      return new PerCaseEngine(play, this.rig.limits, this.rig.game.skips);
    });
    return this.#players;
  }
}

export async function withEngine<T>(
  command: string,
  limits: Limits,
  use: (engine: Engine) => Promise<T>,
  skips?: Game["skips"],
): Promise<T> {
  const engine = openEngine(command, limits, skips);
  try {
    return await use(engine);
  } finally {
    engine.close();
  }
}

export async function withPair<T>(rig: Rig, use: (pair: Pair) => Promise<T>): Promise<T> {
  const pair = rig.newPair?.() ?? new Pair(rig);
  try {
    return await use(pair);
  } finally {
    pair.close();
  }
}
