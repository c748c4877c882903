import { hash } from "node:crypto";
import type { Answer, AnyCase } from "../core/case.js";
import { engineError } from "../core/errors.js";
import { type Engine, Request } from "../engines/engine.js";
import { ahead, inOrder } from "../engines/stopping.js";

const MOST_AHEAD = 32;

export interface Differing {
  seed: number;
  answer: Answer;
}

/** A trusted engine's answers to generated cases, kept so that many faulty engines can be held against them. */
export class Reference {
  readonly #cases = new Map<number, Promise<AnyCase>>();
  readonly #digests = new Map<number, Promise<string>>();

  constructor(
    private readonly engine: Engine,
    private readonly makeCase: (seed: number) => Promise<AnyCase>,
  ) {}

  /** Yields the seeds on which the tested engine answers otherwise, in order. */
  async *differences(tested: Engine, seeds: Iterable<number>): AsyncGenerator<Differing> {
    let compared = 0;
    const ask = async (seed: number): Promise<Answer> => {
      this.#digest(seed);
      return tested.ask(new Request(await this.caseOf(seed)));
    };
    // Most faults show at once, so little is sent ahead at first.
    for await (const [seed, answer] of inOrder(seeds, ask, () => 1 + Math.min(MOST_AHEAD, Math.floor(compared / 3)))) {
      compared++;
      if (!(await this.gives(seed, answer))) yield { seed, answer };
    }
  }

  async gives(seed: number, answer: Answer): Promise<boolean> {
    return digestOf(answer) === (await this.#digest(seed));
  }

  caseOf(seed: number): Promise<AnyCase> {
    const made = this.#cases.get(seed) ?? this.makeCase(seed);
    this.#cases.set(seed, made);
    return made;
  }

  #digest(seed: number): Promise<string> {
    const digest = this.#digests.get(seed) ?? ahead(this.#ask(seed));
    this.#digests.set(seed, digest);
    return digest;
  }

  async #ask(seed: number): Promise<string> {
    const answer = await this.engine.ask(new Request(await this.caseOf(seed)));
    // With no answer from the trusted engine, every engine under test would seem to differ.
    if ("fault" in answer)
      throw engineError(`on seed ${seed} the unpatched engine ${answer.message}\n${answer.stderr}`);
    return digestOf(answer);
  }
}

function digestOf(answer: Answer): string {
  if ("frames" in answer) return hash("sha1", answer.frames.join("\0"));
  return "error" in answer ? answer.error : `fault: ${answer.message}`;
}
