import type { Size } from "../../harness/core/case.js";
import { LIMITS } from "../model.js";

type Range = [min: number, max: number];

export interface Dimensions {
  commands: Range;
  /** The sides of the area that things stand in; sentences add to it. */
  side: Range;
  minions: Range;
  deck: Range;
  /** Cards that are registered only to be in the pool. */
  spareCards: Range;
}

export const DIMENSIONS: Record<Size, Dimensions> = {
  tiny: { commands: [2, 6], side: [2, 3], minions: [0, 3], deck: [0, 2], spareCards: [0, 0] },
  small: { commands: [6, 14], side: [3, 4], minions: [1, 5], deck: [0, 3], spareCards: [0, 0] },
  medium: { commands: [16, 42], side: [3, 5], minions: [1, 7], deck: [0, 6], spareCards: [0, 1] },
  large: { commands: [60, 150], side: [8, 16], minions: [4, 10], deck: [5, 30], spareCards: [10, 60] },
  max: {
    commands: [200, 300],
    side: [LIMITS.side, LIMITS.side],
    minions: [10, 14],
    deck: [LIMITS.deck, LIMITS.deck],
    spareCards: [LIMITS.cards, LIMITS.cards],
  },
};
