/** Makes new cases from kept ones. It edits their draws and runs the generator again, so each is one that the generator could make. */
import type { AnyCase, GeneratorChoice } from "../core/case.js";
import { type Reader, readerOf } from "../core/draws.js";
import type { LoadedGame } from "../core/game.js";
import { redraw, type Unplayed } from "../core/make.js";
import type { Random } from "../core/random.js";
import type { Operands } from "../engines/tracing/record.js";
import { drawsOf, drawsText, textOf } from "../findings/size.js";
import { blindEdit } from "./blind-edits.js";
import { type Draw, fittingReader, type Parent, parentOf } from "./draws.js";
import { withOperand, withWord } from "./operand-edits.js";

/** An edit may not take a case beyond this many draws, unless it had more. */
const MOST_DRAWS = 2000;
/** How many edits are tried for one that gives a new case. */
const TRIES = 6;
const SHARES = { operand: 0.45, word: 0.1, again: 0.3 };
const MOST_WORDS = 1000;

export class Editor {
  readonly #parents = new WeakMap<AnyCase, Parent | undefined>();
  readonly #made = new Set<string>();
  /** The texts that any case was compared with. */
  readonly #words: string[] = [];

  constructor(
    private readonly game: LoadedGame,
    private readonly options: GeneratorChoice,
    private readonly random: Random,
  ) {}

  learn(operands: readonly Operands[]): void {
    for (const [, word] of operands)
      if (typeof word === "string" && word && this.#words.length < MOST_WORDS && !this.#words.includes(word))
        this.#words.push(word);
  }

  /** Returns a case that it has not made before, if it finds one. `other` gives any kept case. */
  edited(kept: AnyCase, operands: readonly Operands[], other: () => AnyCase): Unplayed | undefined {
    const { random } = this;
    const first = this.#parentOf(kept);
    for (let [left, parent] = [TRIES, first]; first && parent && left > 0; left--) {
      const draws = this.#edit(parent, operands, () => this.#parentOf(other()) ?? first);
      const [made, recorded] = (draws && this.#redrawn(kept, fittingReader(draws, random))) ?? [];
      if (!made || !recorded || recorded.draws.length > Math.max(MOST_DRAWS, first.draws.length)) continue;
      const text = textOf(made) + (made.moves ? made.origin?.seed : "");
      if (this.#made.has(text) || (left > 1 && random.chance(SHARES.again))) {
        if (recorded.draws.length > 0) parent = parentOf(recorded);
        continue;
      }
      this.#made.add(text);
      return { ...made, origin: { ...made.origin, source: "a guided edit", draws: drawsText(recorded.draws) } };
    }
    return undefined;
  }

  #edit(parent: Parent, operands: readonly Operands[], other: () => Parent): Draw[] | undefined {
    const { random } = this;
    if (operands.length > 0 && random.chance(SHARES.operand)) return withOperand(parent, random.pick(operands), random);
    if (this.#words.length > 0 && random.chance(SHARES.word)) return withWord(parent, random.pick(this.#words), random);
    return blindEdit(parent, random, other);
  }

  /** After a change to the generator, a stored case's draws give another case. That one is as good a start. */
  #parentOf(kept: AnyCase): Parent | undefined {
    if (!this.#parents.has(kept)) {
      const [, recorded] = this.#redrawn(kept, readerOf(drawsOf(kept))) ?? [];
      this.#parents.set(kept, recorded?.draws.length ? parentOf(recorded) : undefined);
    }
    return this.#parents.get(kept);
  }

  #redrawn({ origin }: AnyCase, reader: Reader): ReturnType<typeof redraw> | undefined {
    try {
      return redraw(this.game, { seed: origin?.seed ?? 0, options: this.options }, reader);
    } catch {
      // A generator may not expect every possible list of draws.
      return undefined;
    }
  }
}
