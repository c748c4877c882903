/**
 * Follows the engines through the frames of a case, to tell a new difference from one that only carries an earlier one on.
 * It is new if it is between two other engines, if they were back in step in between, or if it is in lines of other labels.
 */
import type { AnyCase } from "../core/case.js";
import { THREW } from "../core/function-engine.js";
import { inHook } from "../core/hooks.js";
import { differingLines, labelOf } from "../core/lines.js";
import type { Rig } from "../engines/rig.js";

const OUTCOME = RegExp(`^(result|${THREW})\\b`);
const MOVE = /^move\b/;

type Places = [number, number];
/** Two engines, and the labels of the lines in which they have differed since they last agreed. */
type Pair = { places: Places; outOfStep: string[] };

export class Drift {
  readonly #pairs: Pair[];
  readonly #hasRules: boolean;
  /** Whether each result and each move that differs is a difference of its own. A rule is asked about every one. */
  #judgesMoves: boolean;

  constructor(
    private readonly rig: Pick<Rig, "game" | "engines">,
    private readonly compared: AnyCase,
    engines: number,
  ) {
    const places = [...Array(engines).keys()];
    this.#pairs = places.flatMap((i) => places.slice(i + 1).map((j): Pair => ({ places: [i, j], outOfStep: [] })));
    this.#hasRules = Boolean(rig.game.known?.length);
    this.#judgesMoves = this.#hasRules;
  }

  /** Takes the next frame of each engine, and returns the pairs that differ anew. `marked` gives a pair's frames to label. */
  newAt(index: number, texts: readonly string[], marked: (places: Places) => string[]): Places[] {
    const anew: Places[] = [];
    for (const pair of this.#pairs) {
      const both = pair.places.map((place) => texts[place]);
      if (both[0] === both[1]) {
        if (pair.outOfStep.length > 0 && this.#showState(both)) pair.outOfStep = [];
        continue;
      }
      this.#judgesMoves ||= this.#isKnownMove(index);
      const labels = this.#labelsOf(marked(pair.places));
      if (!this.#carriesOn(pair, labels)) anew.push(pair.places);
      // What has come back in step is a new difference the next time.
      const kept = this.#judgesMoves && this.#showState(both) ? [] : pair.outOfStep;
      pair.outOfStep = [...new Set([...kept, ...labels])];
    }
    return anew;
  }

  #showState(frames: string[]): boolean {
    const { game } = this.rig;
    return inHook("showsState", this.compared.origin, () => frames.every((frame) => game.showsState?.(frame) ?? true));
  }

  /** Dropping a known step may make the later moves illegal, so it cannot show whether a difference in those was its own. */
  #isKnownMove(index: number): boolean {
    const { game, engines } = this.rig;
    if (index === 0 || !engines.some(({ listsMoves }) => listsMoves)) return false;
    return Boolean(game.isKnownStep?.(this.compared.script[index - 1]));
  }

  /** All moves have one label, so a move that is judged is known by its text, its side and how often it is listed. */
  #labelsOf([left, right]: string[]): string[] {
    return differingLines(left, right).flatMap((lines, side) =>
      lines.map((line) =>
        this.#judgesMoves && MOVE.test(line)
          ? `${line} ${side} ${lines.filter((other) => other === line).length}`
          : labelOf(line),
      ),
    );
  }

  #carriesOn({ outOfStep }: Pair, labels: string[]): boolean {
    const judgesMoves = this.#judgesMoves;
    const carries = (label: string): boolean => outOfStep.includes(label) && !(judgesMoves && OUTCOME.test(label));
    // Without rules, a line that stays different accounts for all else that differs in its frame.
    const spreads = (label: string): boolean => !this.#hasRules && !(judgesMoves && MOVE.test(label));
    return labels.some((label) => carries(label) && spreads(label)) || (judgesMoves && labels.every(carries));
  }
}
