import { isNode, quote } from "../../generators/model.js";
import type { Case, Trace } from "../../harness/core/case.js";
import { placesIn } from "../../harness/core/json-edits.js";
import { withoutChunks } from "../../harness/core/script-passes.js";
import { levelOf, renumber, rewritten, withLevel, withoutUnusedCards } from "./case-edits.js";

export function* dropMinions({ case: shrunk }: Trace): Generator<Case> {
  const minions = levelOf(shrunk)?.minions ?? [];
  for (const kept of withoutChunks(minions.map((_, i) => i + 1))) {
    const newId = (id: number): number =>
      id > minions.length ? id - minions.length + kept.length : kept.indexOf(id) + 1;
    const left = kept.map((id) => minions[id - 1]);
    const gone = minions
      .filter(({ card }) => !left.some((minion) => minion.card === card))
      .map(({ card }) => ` ${quote(card)}`);
    // A command that names a missing target would be refused whole.
    const aimed = (line: string): string =>
      /^(damage|destroy) /.test(line)
        ? [" #0", ...gone].reduce((text, target) => text.replaceAll(target, ""), line)
        : line;
    yield withLevel({ ...shrunk, script: renumber(shrunk.script, newId).map(aimed) }, { minions: left });
  }
}

export function* dropCards({ case: shrunk }: Trace): Generator<Case> {
  const cards = levelOf(shrunk)?.cards ?? [];
  const trimmed = withoutUnusedCards(shrunk);
  const named = levelOf(trimmed)?.cards ?? [];
  // The others are in the pool of Assemble and Discover, and may matter there.
  for (const spare of withoutChunks(cards.filter((card) => !named.includes(card)))) {
    yield withLevel(shrunk, { cards: cards.filter((card) => named.includes(card) || spare.includes(card)) });
  }
}

/** One card in place of another, everywhere. */
export function* mergeCards({ case: shrunk }: Trace): Generator<Case> {
  const cards = levelOf(shrunk)?.cards ?? [];
  for (const dropped of cards.length <= 8 ? cards : []) {
    for (const kept of cards.filter((card) => card !== dropped && card.type === dropped.type)) {
      yield renamed(withLevel(shrunk, { cards: cards.filter((card) => card !== dropped) }), dropped.name, kept.name);
    }
  }
}

export function* renameCards({ case: shrunk }: Trace): Generator<Case> {
  const names = (levelOf(shrunk)?.cards ?? []).map(({ name }) => name);
  const free = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((letter) => !names.includes(letter));
  // The first in sorted order takes the first letter, so that options keep their order.
  for (const name of names.toSorted()) if (free && name.length > 1) yield renamed(shrunk, name, free);
}

function renamed(edited: Case, from: string, to: string): Case {
  const rename = (text: string): string =>
    text
      .split(quote(from))
      .join(quote(to))
      .split(`${quote(from).slice(0, -1)} (Assembled`)
      .join(`${quote(to).slice(0, -1)} (Assembled`);
  return rewritten(edited, rename);
}

/** Drops any field or item outside the cards and the grid's rows. It asks nothing of the level, which may be invalid. */
export function* dropFields({ case: shrunk }: Trace): Generator<Case> {
  const { setup } = shrunk;
  if (!isNode(setup)) return;
  const typed = levelOf(shrunk) ? ["cards", "grid"] : [];
  for (const [field, value] of Object.entries(setup)) {
    // Without it the case would depend on the stock cards of the day.
    if (field === "stockCards") continue;
    for (const place of placesIn(value).slice(0, typed.includes(field) ? 1 : 200)) {
      yield { ...shrunk, setup: JSON.parse(JSON.stringify({ ...setup, [field]: place.put(undefined) })) };
      if (field === "seed" || place.field === "slot")
        yield { ...shrunk, setup: { ...setup, [field]: place.put(field === "seed" ? 2 : 0) } };
    }
  }
}
