import type { Key } from "../input/faults.js";
import type { Fields, Holder } from "../input/fields.js";
import type { Phrase } from "../print/writer.js";
import { type Event, Limit } from "../state/layout.js";
import { CardType, type TriggerName } from "./ops.js";

/** A card, or another option of a choice. */
export interface Named {
  readonly name: string;
  /** The name as frames print it, once one has. */
  quoted: Phrase | undefined;
}

/** The addresses are in the definition's `code`. */
export interface Trigger {
  readonly event: Event;
  readonly name: TriggerName;
  readonly subjectAt: number;
  readonly conditionAt: number;
  readonly effectsAt: number;
}

export interface Multiplier {
  readonly trigger: TriggerName;
  readonly additive: boolean;
  readonly factor: number;
}

/** A card that an effect names, and the types that it may have (CARD-5). */
export interface Reference {
  readonly name: string;
  readonly types: CardType;
  readonly effect: Fields;
}

/** A card as it was registered: its figures, and its text compiled to tables. Play never changes one. */
export class Definition implements Named {
  quoted: Phrase | undefined = undefined;

  /** See ops.ts. */
  readonly code: number[] = [];
  /** The names and keywords that the code refers to. */
  readonly strings: string[] = [];
  readonly triggers: Trigger[] = [];
  readonly multipliers: Multiplier[] = [];
  /** The address of each stats aura. */
  readonly statsAuras: number[] = [];
  /** The keywords that have no State. */
  readonly keywords: string[] = [];
  readonly references: Reference[] = [];
  /** One bit for each TriggerName that the text is written with. */
  triggerNames = 0;
  /** One bit for each row of `seatsWith` that the minion joins in play. */
  indexes = 0;
  /** The State bits of the text's keywords. */
  states = 0;
  /** The first field that only a level with combat allows (COM-1). */
  combatField: { readonly holder: Holder; readonly key: Key } | undefined = undefined;
  /** While the text is compiled: whether the present clause belongs to an `attack` trigger. */
  knowsDefender = false;

  constructor(
    readonly name: string,
    readonly type: CardType,
    readonly cost: number,
    /** NaN unless it is a minion, like `health`. */
    readonly attack: number,
    readonly health: number,
    readonly split: number,
    /** The clauses as written, for Assemble and keys only. */
    public text: readonly Fields[],
    /** The JSON that it came from, for messages; none if Assemble made it. */
    readonly written: Fields | undefined,
  ) {}
}

export function isAssembled(card: Definition): boolean {
  return card.written === undefined;
}

/** Lets the tests of SEL-4 read a hero like any card. */
export const HERO: Definition = new Definition("", CardType.Hero, NaN, NaN, Limit.HeroHealth, 0, [], undefined);
