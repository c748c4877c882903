import type { ShrinkPass } from "../../harness/core/game.js";
import { SCRIPT_PASSES } from "../../harness/core/script-passes.js";
import { dropClauses, simplifyCards, unwrapEffects } from "./card-passes.js";
import { asSpells, otherCommands, otherEffects, otherTriggers } from "./card-variations.js";
import { replaceCommands, simplifyCommands, tidyCommands } from "./command-passes.js";
import { dropRowsAndColumns, dropThings, nameSubjects, simplifyThings } from "./grid-passes.js";
import { otherProperties, plainSentences } from "./grid-variations.js";
import { rebase } from "./rebase.js";
import { dropCards, dropFields, dropMinions, mergeCards, renameCards } from "./table-passes.js";

/** Those that cut the most come first, since every later candidate is then cheaper to run. */
export const SHRINK_PASSES: readonly ShrinkPass[] = [
  rebase,
  ...SCRIPT_PASSES,
  tidyCommands,
  dropMinions,
  dropFields,
  dropCards,
  dropRowsAndColumns,
  dropThings,
  dropClauses,
  dropCards,
  simplifyCommands,
  replaceCommands,
  simplifyThings,
  nameSubjects,
  mergeCards,
  unwrapEffects,
  simplifyCards,
  renameCards,
];

export const VARIATIONS: readonly ShrinkPass[] = [
  plainSentences,
  asSpells,
  otherTriggers,
  otherEffects,
  otherProperties,
  otherCommands,
];
