// biome-ignore-all lint/suspicious/noConstEnum: tsc inlines these as literals; V8 would load an exported const at each use.

/**
 * A card's code is one flat list of opcodes, each followed by its immediates. Selectors and amounts are postfix: they
 * push onto a stack of sets and a stack of amounts. An effect is its operands, in the order of SEL-8, then its opcode.
 *
 *   dealDamage {target: {and: [enemy, heroes]}, amount: 2}   =>   Enemy Heroes And Number 2 DealDamage
 *
 * A minion's trigger:    subject End   [left right Compare op End]   effects End
 * A minion's stats aura: target End attack health
 * A spell or a power:    effects End
 */
export const enum Op {
  Self,
  AllMinions,
  AllOtherMinions,
  AllOtherCharacters,
  EnemyHero,
  Chosen,
  Minions,
  Heroes,
  Characters,
  Friendly,
  Enemy,
  InPlay,
  InHand,
  HeroPower,
  Subject,
  Defender,
  Nobody,
  /** test, argument, comparison */
  Test,
  And,
  Or,
  Minus,
  Neighbours,
  /** how many */
  Random,

  /** value */
  Number,
  Count,
  /** stat */
  StatOf,
  Add,
  /** maximum */
  Clamp,
  /** comparison */
  Compare,

  End,
  DealDamage,
  Draw,
  /** card */
  Summon,
  GainArmor,
  GainAttack,
  Destroy,
  BuffHand,
  Buff,
  Heal,
  FullHeal,
  /** card */
  SetPower,
  /** card */
  CreateCard,
  Swap,
  Freeze,
  /** the keyword's State */
  GiveKeyword,
  Silence,
  /** word */
  SpawnText,
  /** trigger names */
  Assemble,
  /** trigger names, card types, cost */
  Discover,
  /** the address of its Again; the body follows */
  Repeat,
  /** the address of the body */
  Again,
  /** Its Cases follow, then Default and the default's effects. */
  Switch,
  /** name, the address of the next Case or of Default; the case's effects follow, then a Jump */
  Case,
  Default,
  /** address */
  Jump,
}

/** The first three are also the stats. */
export const enum Test {
  Cost,
  Attack,
  Health,
  Damaged,
  Doomed,
  HasTrigger,
  /** For a keyword that has no State. */
  HasKeyword,
  HasState,
}

/** A comparison is the set of outcomes that it accepts. */
export const enum Outcome {
  Less = 1,
  Equal = 2,
  Greater = 4,
}

/** Bits, so that a set of types is a mask. */
export const enum CardType {
  Hero = 0,
  Minion = 1,
  Spell = 2,
  Power = 4,
  ForHand = 3,
}

export const enum TriggerName {
  Battlecry,
  Deathrattle,
  SelfDamaged,
  FriendlyMinionDamaged,
  AnyMinionDamaged,
  HeroDamaged,
  EndOfTurn,
  /** A pattern has no name. */
  Pattern,
  Count,
}

/** Immediates that stand for no index or value. */
export const enum Operand {
  /** A card operand is otherwise an index into the definition's `strings`. */
  Picked = -1,
  AnyCost = -1,
  NoCondition = -1,
}

export const enum Half {
  Top,
  Bottom,
}
