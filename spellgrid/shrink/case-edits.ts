import { type Card, isNode, type Level, quote } from "../../generators/model.js";
import type { Case } from "../../harness/core/case.js";

/** The level, if its lists have the shape that the typed passes rely on; a case may be invalid on purpose. */
export function levelOf({ setup }: Pick<Case, "setup">): Level | undefined {
  if (!isNode(setup)) return undefined;
  const listOf = (value: unknown, fits: (item: unknown) => boolean): boolean =>
    value === undefined || (Array.isArray(value) && value.every(fits));
  const isText = (item: unknown): boolean => typeof item === "string";
  const isTile = (at: unknown): boolean => Array.isArray(at) && at.length === 2 && at.every(Number.isInteger);
  const sound =
    listOf(setup.grid, isText) &&
    listOf(
      setup.cards,
      (card) => isNode(card) && isText(card.name) && Array.isArray(card.text) && card.text.every(isNode),
    ) &&
    listOf(
      setup.minions,
      (minion) => isNode(minion) && isText(minion.card) && (minion.at === undefined || isTile(minion.at)),
    ) &&
    listOf(setup.players, (player) => isNode(player) && listOf(player.hand, isText) && listOf(player.deck, isText));
  return sound ? setup : undefined;
}

export function withLevel(edited: Case, fields: Level): Case {
  return { ...edited, setup: { ...levelOf(edited), ...fields } };
}

/** Applies the edit to the setup as JSON, and to each line of the script. */
export function rewritten(edited: Case, edit: (text: string) => string): Case {
  return { ...edited, setup: JSON.parse(edit(JSON.stringify(edited.setup))), script: edited.script.map(edit) };
}

/** Applies the edit to the text outside quoted names and outside `define`. */
export function editCommands(script: readonly string[], edit: (text: string) => string): string[] {
  return script.map((line) =>
    /^\s*(define|#)/i.test(line)
      ? line
      : line.replace(/"(?:[^"\\]|\\.)*"|[^"]+/gs, (part) => (part[0] === '"' ? part : edit(part))),
  );
}

export function renumber(script: readonly string[], newId: (id: number) => number): string[] {
  return editCommands(script, (text) => text.replace(/#(\d+)/g, (_, id) => `#${newId(Number(id))}`));
}

/** Without the cards that nothing names, directly or through other cards. */
export function withoutUnusedCards(edited: Case): Case {
  const { cards = [], ...rest } = levelOf(edited) ?? {};
  const used = new Set<Card>();
  for (let text = JSON.stringify(rest) + edited.script.join(); text !== ""; ) {
    const named = cards.filter((card) => !used.has(card) && text.includes(quote(card.name)));
    for (const card of named) used.add(card);
    text = named.map((card) => JSON.stringify(card.text)).join();
  }
  return used.size === cards.length ? edited : withLevel(edited, { cards: cards.filter((card) => used.has(card)) });
}
