import type { AnyCase, Frames, Reply } from "./case.js";
import { messageOf } from "./errors.js";
import type { FunctionEngine, PureEngine } from "./game.js";
import { plainFormOf, Uncarried } from "./plain-form.js";
import { Random } from "./random.js";
import { showValue, Unshowable } from "./show-value.js";
import { CHAINED, replyWith, Transcript } from "./transcript.js";

/** Asks an engine to add this number of random legal moves to the script. */
export interface Pick {
  seed: number;
  moves: number;
}

export type Asked = { setup: AnyCase["setup"]; script: unknown[]; pick?: Pick };
/** The reply to a request with `pick` has the script that the engine picked. */
type Played = Reply & { script?: unknown[] };

/** The start of the frame of a step that threw. */
export const THREW = "threw";
export const NOT_PLAYED = "not played: it is no legal move";
export const START_THREW = "start threw";
/** In place of a refusal's error: the engine gave a value that the rig cannot compare. The run ends. */
export const UNSHOWABLE = "unshowable";
const STACK_FRAMES = 6;

/** The message of what a step threw, from its frame. */
export function thrownMessageIn(frame: string): string | undefined {
  return RegExp(`^${THREW}(?:\\.message)?: "(.*)"$`, "m").exec(frame)?.[1].replaceAll('\\"', '"');
}

const isPending = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown>)?.then === "function";

/** The innermost frames of an error's stack, without Node's and the rig's. */
function stackOf(error: unknown): string {
  const stack = error instanceof Object && Reflect.get(error, "stack");
  const frames = typeof stack === "string" ? (stack.match(/^ +at .*:\d+\)?$/gm) ?? []) : [];
  const rigAt = frames.findIndex((frame) => frame.includes(import.meta.url.slice("file://".length)));
  const own = frames.slice(0, rigAt < 0 ? undefined : rigAt).filter((frame) => !/\bnode:/.test(frame));
  return own.slice(0, STACK_FRAMES).join("\n").replaceAll("file://", "");
}

/** Runs one case on a function engine. It rejects if `show` or `moves` throws, which is a crash and no result. */
export async function replyOf(engine: FunctionEngine | PureEngine, { setup, script, pick }: Asked): Promise<Played> {
  const playing = new Playing();
  const { transcript } = playing;
  try {
    if (typeof engine === "function") {
      if (script.length > 0) transcript.endFrame();
      for (const input of script.length > 0 ? script : [setup]) {
        await playing.call(() => engine(input));
        transcript.endFrame();
      }
      return playing.reply();
    }
    try {
      playing.state = await engine.start(setup);
    } catch (error) {
      const stack = stackOf(error);
      return { error: START_THREW, detail: messageOf(error), ...(stack && { thrownAt: { 0: stack } }) };
    }
    const { state } = playing;
    if (pick) return { frames: [], script: await withMoves(engine, playing, script, pick) };

    let legal: Set<string> | undefined;
    // Most engines are not async, and an await for each call would take longer than the calls.
    for (let i = -1; i < script.length; i++) {
      if (i >= 0 && legal && !legal.has(showValue("move", script[i]))) transcript.addText(NOT_PLAYED);
      else if (i >= 0) {
        const pending = playing.call(() => engine.step(state, script[i]));
        if (pending) await pending;
      }
      if (engine.show) {
        const shown = engine.show(state);
        transcript.addValue("state", isPending(shown) ? await shown : shown);
      }
      if (engine.moves) {
        const listed = (await movesOf(engine, state)).map(([text]) => text);
        legal = new Set(listed);
        for (const text of listed) transcript.addText(text.replaceAll("\n", ", "));
      }
      transcript.endFrame();
    }
    return playing.reply();
  } catch (error) {
    if (error instanceof Unshowable) return { error: UNSHOWABLE, detail: error.message };
    throw error;
  }
}

/** One case on one engine. */
class Playing {
  readonly transcript = new Transcript();
  state: unknown;
  #thrownAt: Frames["thrownAt"];

  /** Adds what the call returns or throws. It gives a promise only if the call does. */
  call(step: () => unknown): Promise<void> | undefined {
    let value: unknown;
    try {
      value = step();
    } catch (error) {
      return void this.#threw(error);
    }
    if (!isPending(value)) return void this.#returned(value);
    return Promise.resolve(value).then(
      (result) => this.#returned(result),
      (error) => this.#threw(error),
    );
  }

  /** Two engines' stacks differ, so a reply with one is never taken for the other's. */
  reply(): Frames {
    const { transcript } = this;
    return this.#thrownAt ? { frames: transcript.frames, thrownAt: this.#thrownAt } : replyWith(transcript);
  }

  #returned(value: unknown): void {
    // A method may return its own object, for chaining. Its private fields would differ between any two libraries.
    if (typeof value === "object" && value !== null && value === this.state) this.transcript.addText(CHAINED);
    else this.transcript.addValue("result", value);
  }

  #threw(error: unknown): void {
    const stack = stackOf(error);
    if (stack) this.#thrownAt = Object.assign(this.#thrownAt ?? {}, { [this.transcript.length]: stack });
    this.transcript.addText(showValue(THREW, error));
  }
}

/** Each with its text, and sorted by it, so that the order in which a library lists them does not matter. */
async function movesOf(engine: FunctionEngine, state: unknown): Promise<[text: string, move: unknown][]> {
  const moves = await engine.moves?.(state);
  if (!Array.isArray(moves)) throw new TypeError('"moves" must return a list of steps');
  return moves.map((move): [string, unknown] => [showValue("move", move), move]).sort(([x], [y]) => (x < y ? -1 : 1));
}

function jsonOfMove(move: unknown): string {
  const advice = "A move must be JSON, or it would not be the move that is played";
  try {
    const [odd] = Object.entries(plainFormOf({ move }, true).types ?? {});
    if (odd) throw new Unshowable(odd[0].slice(1).replaceAll("/", "."), odd[1].replace(/ field \d+$/, ""), advice);
    return JSON.stringify(move);
  } catch (error) {
    throw error instanceof Uncarried ? new Unshowable(error.path, error.what, advice) : error;
  }
}

/** The last move is picked but not played, so that the rig can learn a move that crashes the engine. */
async function withMoves(engine: FunctionEngine, playing: Playing, script: unknown[], pick: Pick): Promise<unknown[]> {
  const { state } = playing;
  const random = new Random(pick.seed, "moves");
  const played = JSON.parse(JSON.stringify(plainFormOf(script).plain));
  for (const step of script) await playing.call(() => engine.step(state, step));
  for (let left = pick.moves; left > 0; left--) {
    const moves = await movesOf(engine, state);
    if (moves.length === 0) break;
    const [, move] = random.pick(moves);
    const text = jsonOfMove(move);
    played.push(JSON.parse(text));
    if (left > 1) await playing.call(() => engine.step(state, JSON.parse(text)));
  }
  return played;
}
