import { Frame } from "../generators/frames/frame.js";
import { type Card, quote } from "../generators/model.js";
import { textAt } from "../harness/core/case.js";
import { badInput } from "../harness/core/errors.js";
import { type Engine, Request } from "../harness/engines/engine.js";
import { cardText } from "./english.js";

const HALVES = ["top", "bottom"] as const;

export interface Assembly {
  base: Card;
  donor: Card;
  half: (typeof HALVES)[number];
  /** The engine's refusal, if it refused. */
  error?: string;
}

/** Every base, donor and half, each as the engine's `assemble` command judges it. */
export async function* assemblies(engine: Engine, cards: readonly Card[]): AsyncGenerator<Assembly> {
  const minions = cards.filter(({ type }) => type === "minion");
  for (const base of minions) {
    const tried = minions.flatMap((donor) => HALVES.map((half) => ({ base, donor, half })));
    const script = tried.map(({ donor, half }) => `assemble ${quote(base.name)} ${quote(donor.name)} ${half}`);
    const answer = await engine.ask(new Request({ setup: { stockCards: false, cards }, script }));
    if (!("frames" in answer)) throw badInput(`the engine gave no frames for ${quote(base.name)} ${textAt(answer)}`);
    yield* tried.map((assembly, i) => ({ ...assembly, error: new Frame(answer.frames[i + 1]).error }));
  }
}

export function cardLine(card: Card): string {
  const figures = card.type === "minion" ? `${card.attack}/${card.health}` : card.type;
  return `${card.name} (cost ${card.cost}, ${figures}): ${cardText(card)}`.trimEnd();
}

/** ASM-1. */
export function assembledText({ base, donor, half }: Assembly): string {
  const [top, bottom] = half === "top" ? [donor, base] : [base, donor];
  return cardText({ ...base, text: [...top.text.slice(0, top.split), ...bottom.text.slice(bottom.split)] });
}
