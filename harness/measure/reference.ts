import { hash } from "node:crypto";
import type { Answer, AnyCase } from "../core/case.js";
import { RigError } from "../core/errors.js";
import { type Engine, Request } from "../engines/engine.js";
import { ahead } from "../engines/stopping.js";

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
    const open: { seed: number; pending: Promise<Answer> }[] = [];
    const left = seeds[Symbol.iterator]();
    for (let compared = 0; ; compared++) {
      // Most faults show at once, so little is sent ahead at first.
      while (open.length <= Math.min(MOST_AHEAD, compared / 3)) {
        const { done, value: seed } = left.next();
        if (done) break;
        this.#digest(seed);
        open.push({ seed, pending: ahead(tested.ask(new Request(await this.caseOf(seed)))) });
      }
      const oldest = open.shift();
      if (!oldest) return;
      const answer = await oldest.pending;
      if (!(await this.gives(oldest.seed, answer))) yield { seed: oldest.seed, answer };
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
      throw new RigError(
        "engine",
        `on seed ${seed} the unpatched engine ${answer.message}\n${answer.stderr}`.trimEnd(),
      );
    return digestOf(answer);
  }
}

function digestOf(answer: Answer): string {
  if ("frames" in answer) return hash("sha1", answer.frames.join("\0"));
  return "error" in answer ? answer.error : `fault: ${answer.message}`;
}
