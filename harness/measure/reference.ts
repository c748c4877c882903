import { hash } from "node:crypto";
import type { Answer, Case } from "../core/case.js";
import { UserError } from "../core/errors.js";
import { type Engine, Request } from "../engines/engine.js";

const MOST_AHEAD = 32;

/** A trusted engine's answers to generated cases, kept so that many faulty engines can be held against them. */
export class Reference {
  readonly #entries = new Map<number, { case: Case; digest: Promise<string> }>();

  constructor(
    private readonly engine: Engine,
    private readonly generate: (seed: number) => Case,
  ) {}

  /** The lowest seed on which the tested engine answers otherwise, with that answer. */
  async firstDifference(
    tested: Engine,
    seeds: Iterable<number>,
  ): Promise<{ seed: number; answer: Answer } | undefined> {
    const open: { seed: number; answer: Promise<Answer> }[] = [];
    const settleOldest = async (): Promise<{ seed: number; answer: Answer } | undefined> => {
      const [{ seed, answer: pending }] = open.splice(0, 1);
      const answer = await pending;
      return digestOf(answer) === (await this.#entry(seed).digest) ? undefined : { seed, answer };
    };
    let sent = 0;
    for (const seed of seeds) {
      open.push({ seed, answer: tested.ask(new Request(this.caseOf(seed))) });
      // Most faults show at once, so little is sent ahead at first.
      const found = open.length > Math.min(MOST_AHEAD, ++sent / 4) ? await settleOldest() : undefined;
      if (found) return found;
    }
    while (open.length > 0) {
      const found = await settleOldest();
      if (found) return found;
    }
    return undefined;
  }

  caseOf(seed: number): Case {
    return this.#entry(seed).case;
  }

  #entry(seed: number): { case: Case; digest: Promise<string> } {
    let entry = this.#entries.get(seed);
    if (!entry) {
      const generated = this.generate(seed);
      const digest = this.engine.ask(new Request(generated)).then((answer) => {
        // Or every engine under test would seem to differ.
        if ("fault" in answer)
          throw new UserError(`on seed ${seed} the unpatched engine ${answer.message}\n${answer.stderr}`.trimEnd());
        return digestOf(answer);
      });
      // Its turn to be awaited may never come.
      digest.catch(() => {});
      entry = { case: generated, digest };
      this.#entries.set(seed, entry);
    }
    return entry;
  }
}

function digestOf(answer: Answer): string {
  if ("frames" in answer) return hash("sha1", answer.frames.join("\0"));
  return "error" in answer ? answer.error : `fault: ${answer.message}`;
}
