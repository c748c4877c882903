import type { Command } from "./commands.js";
import type { Catalog } from "./draft/draft.js";
import type { Mechanic } from "./mechanic.js";
import * as modules from "./mechanics/index.js";
import { NAMED_MECHANICS } from "./names.js";

/** By group, then by name: the order of every list and of the heat map. */
export const MECHANICS: readonly Mechanic[] = Object.values<Mechanic>(modules).sort((x, y) =>
  `${x.groups?.join()} ${x.name}` < `${y.groups?.join()} ${y.name}` ? -1 : 1,
);

const missing = NAMED_MECHANICS.find((wanted) => !MECHANICS.some(({ name }) => name === wanted));
if (missing) throw new Error(`generators/names.ts lists "${missing}", and no mechanic has that name`);

export const COMMANDS: Record<string, Command> = Object.assign({}, ...MECHANICS.map(({ commands }) => commands));

/** The commands that always run a Sequence. */
export const SEQUENCES = Object.keys(COMMANDS).filter((word) => COMMANDS[word].isSequence);

export const CATALOG: Catalog = {
  mechanics: MECHANICS,
  guesses: Object.assign({}, ...MECHANICS.map(({ forecast }) => forecast)),
  asks: Object.assign({}, ...MECHANICS.map(({ asks }) => asks)),
};
