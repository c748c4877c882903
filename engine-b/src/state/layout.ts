// biome-ignore-all lint/suspicious/noConstEnum: tsc inlines these as literals; V8 would load an exported const at each use.
// biome-ignore-all lint/suspicious/noDuplicateEnumValues: unrelated limits may be equal.
// biome-ignore-all lint/style/useLiteralEnumMembers: tsc works out a set of bits from another const enum.

export const enum Limit {
  HeroHealth = 30,
  Row = 7,
  Hand = 10,
  Side = 64,
  Things = 8192,
  Depth = 32,
  Events = 2000,
  DeathPhases = 64,
  Figure = 999,
  Count = 10,
  Rounds = 16,
  Readings = 256,
}

/**
 * An entity is an index into the columns of memory.ts, and keeps it for as long as it exists.
 *
 *   0 1      2 3      4 .. 62   63
 *   heroes   powers   cards     nobody
 */
export const enum Entity {
  Hero0,
  Hero1,
  Power,
  FirstCard = 4,
  Nobody = 63,
  Count,
}

export const enum Zone {
  Gone,
  Play,
  Hand,
  /** Removed, and still standing in its row as a marker (SEQ-7). */
  Marker,
}

/**
 * A seat is a place in the order of targets (SEL-1). A set of entities is two words with one bit a seat.
 *
 *   field word   0 1      2 .. 15                     16
 *                heroes   minions in order of play    the added subject (TRIG-2)
 *   held word    32 .. 43   44 .. 55   56 57
 *                hand 0     hand 1     powers
 */
export const enum Seat {
  FirstMinion = 2,
  Added = 16,
  Hand = 32,
  PerHand = 12,
  Power = 56,
  Count = 58,
}

/** Fixed sets of seats, in the field word or the held word. */
export const enum Seats {
  Heroes = 0b11,
  Minions = 0xfffc,
  Hand0 = 0xfff,
  Hands = 0xffffff,
  Power0 = 0x1000000,
  Powers = 0x3000000,
}

export const enum Event {
  Damage,
  Heal,
  Death,
  Draw,
  StartOfTurn,
  EndOfTurn,
  Battlecry,
  Cast,
  Summon,
  Play,
  AfterCast,
  AfterSummon,
  AfterPlay,
  Attack,
  AfterAttack,
}

/** The sets of events that TRIG-4 names, one bit each. */
export const enum Events {
  /** A minion does not hear these if it is their subject. */
  Entering = (1 << Event.Summon) | (1 << Event.Play) | (1 << Event.AfterSummon) | (1 << Event.AfterPlay),
  After = (1 << Event.AfterCast) | (1 << Event.AfterSummon) | (1 << Event.AfterPlay) | (1 << Event.AfterAttack),
}

/** The bits of `states`, in the order in which a frame prints them (COM-13). */
export const enum State {
  Taunt = 1,
  Charge = 2,
  Windfury = 4,
  DivineShield = 8,
  Stealth = 16,
  Frozen = 32,
  Silenced = 64,
  Asleep = 128,
}

/** The rows of `seatsWith`. The first ones are the events: row E holds the minions that listen for E. */
export const enum Index {
  StatsAura = 15,
  Multiplier,
  Redirect,
  /** Two rows: the hero and the minions of each player. */
  Side,
  Count = 20,
}

export const enum Status {
  Playing,
  Lost,
  Won,
  Draw,
}

export const enum Reg {
  Status,
  Active,
  Random,
  LastId,
  /** How many times a minion has entered play. */
  Entries,
  /** The occupied seats of the held word, and those of them that hold a minion. */
  Held,
  HeldMinions,
  Minions,
  Things,
  /** One bit for each dead hero, which is the Status that they lead to. */
  Dead,
  // The rest describe the running Sequence.
  EntriesAtStart,
  Events,
  DeathPhases,
  Depth,
  Played,
  Chosen,
  Answer,
  Top,
  Count,
  // No card is played in an attack, so it uses the same two registers.
  Attacker = Played,
  Defender = Chosen,
}

export const enum Row {
  /** Seven minions, and as many markers. */
  Size = 14,
}

/** What the log can hold. print/log.ts has the text and the arguments of each. */
export const enum Logged {
  Summoned,
  Cast,
  Used,
  PowerSet,
  Triggered,
  Damaged,
  Healed,
  Drew,
  Created,
  Burned,
  Fatigue,
  GainedArmor,
  GainedAttack,
  Buffed,
  Swapped,
  Chose,
  Drafted,
  Assembled,
  Destroyed,
  DeathPhase,
  Spawned,
  Dropped,
  Converted,
  Vanished,
  TooComplex,
  Sank,
  Broke,
  Melted,
  Defeated,
  Unlocked,
  Attacked,
  Shielded,
  Froze,
  Thawed,
  Silenced,
  GainedKeyword,
}

/** One event of the log: | kind | depth | three arguments | */
export const enum LogEntry {
  Kind,
  Depth,
  Arguments,
  Size = 5,
}

export const enum ChoiceKind {
  Base,
  Donor,
  Half,
  Discover,
}
