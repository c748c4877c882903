import { Frame } from "../generators/frames/frame.js";
import { GENERATOR_VERSION, generate } from "../generators/generate.js";
import { cellsOf } from "../generators/model.js";
import { MECHANICS } from "../generators/registry.js";
import type { Case } from "../harness/core/case.js";
import type { NamedGame } from "../harness/core/game.js";
import { DEFAULTS } from "../harness/core/options.js";
import { allCardsIn, cardsIn, STOCK_FOLDER } from "./card-folder.js";
import { ENGINES, skips } from "./engines.js";
import { INVARIANTS } from "./invariants.js";
import { reach } from "./reach.js";
import { HISTORY_RELATIONS } from "./relations-history.js";
import { RULE_RELATIONS } from "./relations-rules.js";
import { render } from "./render.js";
import { route } from "./route.js";
import { rules } from "./rules.js";
import { levelOf } from "./shrink/case-edits.js";
import { SHRINK_PASSES, VARIATIONS } from "./shrink/passes.js";
import { symptom } from "./symptom.js";
import { COMMON_TRAITS, traits } from "./traits.js";

const NO_CARDS = new Map();

const spellGrid: NamedGame = {
  name: "spellgrid",
  version: GENERATOR_VERSION,
  generate: (seed, options) =>
    generate(seed, options, {
      stock: allCardsIn(STOCK_FOLDER),
      users: options.cards === undefined ? NO_CARDS : cardsIn(options.cards),
      usersInCombat: options.cards === undefined ? NO_CARDS : allCardsIn(options.cards),
    }),
  checkOptions: async ({ cards }) =>
    cards === undefined ? undefined : (await import("./card-check.js")).checkCardFolder(cards, { withStock: true }),
  checkCase,
  engines: ENGINES,
  canary: "stale-token-position",
  mechanics: MECHANICS,
  reach,
  shrinkPasses: SHRINK_PASSES,
  parts,
  invariants: INVARIANTS,
  relations: [...RULE_RELATIONS, ...HISTORY_RELATIONS],
  relationsEvery: DEFAULTS.relations,
  symptom,
  traits,
  variations: VARIATIONS,
  commonTraits: COMMON_TRAITS,
  refusal,
  showsState: (frame) => new Frame(frame).hasState,
  rules,
  specCases: async () => (await import("./conform/scenario.js")).specCases(),
  render,
  route,
  skips,
};

export default spellGrid;
export type {} from "./own-options.js";

/** OUT-1. */
function refusal(text: string): string | undefined {
  const frame = new Frame(text);
  return frame.hasState ? undefined : frame.error;
}

/** CLI-4. */
function checkCase({ script }: Case<unknown>): string | undefined {
  const at = script.findIndex((line) => typeof line !== "string" || line.includes("\n"));
  return at < 0 ? undefined : `script[${at}]: must be a string with no line feed`;
}

/** A card counts once as a definition, and once for each place in a hand or a deck. */
function parts(setup: unknown): Record<string, number> {
  const { grid = [], minions = [], cards = [], players = [] } = levelOf({ setup }) ?? {};
  const held = players.flatMap(({ hand = [], deck = [] }) => [...hand, ...deck]);
  return { thing: cellsOf(grid).flat(2).length, minion: minions.length, card: cards.length + held.length };
}
