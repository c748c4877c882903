import { type Answer, type AnyCase, seedText } from "../core/case.js";
import { badInput, RigError } from "../core/errors.js";
import { sumOf } from "../core/figures.js";
import { UNSHOWABLE } from "../core/function-engine.js";
import type { FunctionEngine } from "../core/game.js";
import type { MovePicker } from "../core/make.js";
import { transcriptOf } from "../core/transcript.js";
import type { Launch } from "./child.js";
import { CLOSED, type Engine, type Farewell, type Limits, Request } from "./engine.js";
import { openCommand } from "./open.js";
import { openProgram } from "./plain-program.js";
import type { EngineSpec, Rig } from "./rig.js";
import { inlineRunner, SETUP_SLOT } from "./runners.js";
import { SerialEngine } from "./serial-engine.js";

/**
 * Work is the number of characters sent and received, plus these charges for each case, run of a program, start and fault. It follows CPU
 * time roughly, and unlike time it is the same in every run.
 */
export const WORK = { case: 2000, program: 20_000, start: 200_000, crash: 500_000, hang: 2_000_000 };

function launchOf({ onStderr }: Rig, { command, cwd, record }: EngineSpec): Launch {
  return { command, cwd, onStderr: onStderr && ((bytes) => onStderr(record.name, bytes)) };
}

function limitsOf({ limits }: Rig, { isUntimed }: EngineSpec): Limits {
  return isUntimed ? { ...limits, timeoutMs: Number.POSITIVE_INFINITY } : limits;
}

export function openEngine(rig: Rig, spec: EngineSpec): Engine {
  const [{ game }, { inline, plain, root }] = [rig, spec];
  const [launch, limits] = [launchOf(rig, spec), limitsOf(rig, spec)];
  if (inline !== undefined) return new SerialEngine(inlineRunner(game.engines?.[inline] as FunctionEngine), limits);
  const engine = plain ? openProgram(plain, launch, limits) : openCommand({ ...launch, skips: game.skips }, limits);
  if (root === undefined) return engine;
  // An error may name a file. Where the copy lies is no difference between two builds.
  const inCheckout = (answer: Answer): Answer => {
    const text = JSON.stringify(answer);
    return text.includes(root) ? JSON.parse(text.replaceAll(root, "")) : answer;
  };
  return {
    ask: (request) => engine.ask(request).then(inCheckout),
    finish: () => engine.finish(),
    close: () => engine.close(),
  };
}

function workOf(requestLength: number, answers: readonly Answer[]): number {
  const [first] = answers;
  const agreed = answers.every((answer) => answer === first) ? transcriptOf(first) : undefined;
  const printed = agreed?.size ?? ("frames" in first ? sumOf(first.frames, ({ length }) => length) : 0);
  return WORK.case + requestLength + printed + sumOf(answers, (answer) => ("fault" in answer ? WORK[answer.fault] : 0));
}

/** One process of each engine. */
export class Lineup {
  readonly engines: Engine[];
  readonly #workToStart: number;
  #onRoute: Engine[] | undefined;
  #closed = false;

  constructor(
    readonly rig: Rig,
    open: (rig: Rig, spec: EngineSpec) => Engine = openEngine,
  ) {
    this.engines = rig.engines.map((spec) => open(rig, spec));
    const starts = rig.engines.some(({ command }) => command.includes(SETUP_SLOT));
    this.#workToStart = starts ? WORK.start : rig.engines.some(({ plain }) => plain) ? WORK.program : 0;
  }

  async ask(asked: AnyCase, timeoutMs?: number): Promise<{ answers: Answer[]; work: number; caseHash: number }> {
    let workBefore = 0;
    for (const earlier of asked.before ?? []) workBefore += (await this.ask(earlier, timeoutMs)).work;
    const request = new Request(asked);
    request.timeoutMs = timeoutMs;
    const engines = asked.via === undefined ? this.engines : this.#openRoute(asked.via);
    const answers = await Promise.all(engines.map((engine) => engine.ask(request)));
    const first = transcriptOf(answers[0]);
    for (let place = 0; place < answers.length; place++) {
      this.#refuseUnshowable(answers[place], place, asked);
      // As with replies that are equal to the byte, one answer then stands for both.
      if (place > 0 && first && transcriptOf(answers[place])?.isSameAs(first)) answers[place] = answers[0];
    }
    if (this.rig.tamper) answers[1] = this.rig.tamper(answers[1]);
    const { hash, size } = request.digest;
    const toStart = asked.via === undefined ? this.#workToStart : WORK.start;
    return { answers, work: workBefore + toStart + workOf(size, answers), caseHash: hash };
  }

  /** Has an engine add random legal moves to the script. If picking them fails, the script ends with the move that does it. */
  readonly pickMoves: MovePicker = async (unplayed, moves) => {
    const place = this.rig.engines.findIndex(({ listsMoves }) => listsMoves);
    const mover = this.engines[place];
    if (!mover) throw badInput(`the game's generate asks for "moves", but no engine has a "moves" function`);
    const seed = unplayed.origin?.seed ?? 0;
    let { script } = unplayed;
    for (let [works, fails, tried] = [0, moves + 1, moves]; fails - works > 1; tried = (works + fails) >> 1) {
      const answer = await mover.ask(new Request(unplayed, { pick: { seed, moves: tried } }));
      this.#refuseUnshowable(answer, place, unplayed);
      if ("error" in answer) break;
      if ("fault" in answer) fails = tried;
      else [works, script] = [tried, (answer.extra?.script as unknown[] | undefined) ?? script];
    }
    // The reply has the earlier steps in their plain forms.
    return [...unplayed.script, ...script.slice(unplayed.script.length)];
  };

  /** Ends the engines' input, and returns what each had left to say. */
  finish(): Promise<Farewell[]> {
    return Promise.all(this.engines.map((engine) => engine.finish()));
  }

  close(): void {
    this.#closed = true;
    for (const engine of [...this.engines, ...(this.#onRoute ?? [])]) engine.close();
  }

  #refuseUnshowable(answer: Answer, place: number, { origin }: AnyCase): void {
    if ("error" in answer && answer.error === UNSHOWABLE)
      throw new RigError(
        "hook",
        `${this.rig.engines[place].record.name} gave what cannot be compared${origin?.seed === undefined ? "" : ` at ${seedText(origin)}`}: ${answer.detail}`,
      );
  }

  #openRoute(name: string): Engine[] {
    const { game, engines } = this.rig;
    const { route, skips } = game;
    if (this.#closed) throw CLOSED;
    if (route?.name !== name) throw badInput(`via: the game ${game.name} has no route named "${name}"`);
    this.#onRoute ??= engines.map((spec) => {
      const { command, program, record } = spec;
      const own = command.includes(SETUP_SLOT) ? command : program && `${program} ${route.arguments}`;
      if (!own) throw badInput(`this case goes through "${name}": give ${record.name} a command with ${SETUP_SLOT}`);
      return openCommand(
        { ...launchOf(this.rig, spec), command: own, skips, saved: route.saved },
        limitsOf(this.rig, spec),
      );
    });
    return this.#onRoute;
  }
}
