import { isDeepStrictEqual } from "node:util";
import type { Case } from "../harness/core/case.js";
import type { Route } from "../harness/core/game.js";
import { allCardsIn, cardsIn, STOCK_FOLDER } from "./card-folder.js";
import { levelOf } from "./shrink/case-edits.js";

/** Also runs one seed in 200 through the engines' `play` command, with files as Windows saves them. */
export const route: Route = {
  name: "play",
  every: 200,
  arguments: "play {setup}",
  adapt: withStockCards,
  saved: (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
};

/** A level that a person writes uses the stock cards, and defines only its own. */
function withStockCards(generated: Case): Case {
  const level = levelOf(generated);
  if (!level) return generated;
  const stock = (level.combat ? allCardsIn : cardsIn)(STOCK_FOLDER);
  const { stockCards: _, cards = [], ...rest } = level;
  const own = cards.filter((card) => !isDeepStrictEqual(card, stock.get(card.name)));
  const clashes = own.some(({ name, type }) => (stock.get(name)?.type ?? type) !== type);
  return clashes ? generated : { ...generated, setup: { ...rest, cards: own } };
}
