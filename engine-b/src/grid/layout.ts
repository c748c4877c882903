// biome-ignore-all lint/suspicious/noConstEnum: tsc inlines these as literals; V8 would load an exported const at each use.
// biome-ignore-all lint/style/useLiteralEnumMembers: tsc works out a set of bits from another const enum.

/** Indexes into WORDS. A noun's number is also its kind's; those that can be made come first, in sorted order. */
export const enum Word {
  Text = 13,
  Minion = 16,
  Deathrattle,
  Battlecry,
  All,
  FirstProperty,
  Is = 37,
  Has,
  And,
  Not,
  On,
  Lonely,
  None,
}

/** A property's word is Word.FirstProperty plus this. */
export const enum Property {
  You,
  Win,
  Stop,
  Push,
  Pull,
  Sink,
  Hot,
  Melt,
  Defeat,
  Double,
  Move,
  Weak,
  Open,
  Shut,
  Float,
  Shift,
  Fall,
  /** No word: every thing has it. */
  Any,
  Count,
}

/** Sets of properties, one bit each. */
export const enum Is {
  Push = 1 << Property.Push,
  Pull = 1 << Property.Pull,
  Solid = Push | Pull | (1 << Property.Stop),
  Move = 1 << Property.Move,
  Weak = 1 << Property.Weak,
  Open = 1 << Property.Open,
  Shut = 1 << Property.Shut,
  /** A layer (GRID-10) is known by this bit of its things: Float, or 0. */
  Float = 1 << Property.Float,
  Shift = 1 << Property.Shift,
  Fall = 1 << Property.Fall,
  Any = 1 << Property.Any,
}

/** A thing's sort is its three neighbouring bits OPEN, SHUT and FLOAT, which decide what it ignores (STEP-3). */
export const enum Sort {
  Open = 1,
  Shut = 2,
  Float = 4,
  Count = 8,
}

/** Sets of kinds or nouns, one bit each. */
export const enum Kinds {
  Text = 1 << 13,
  /** The object nouns and TEXT: what conversion and HAS can make. */
  Made = 0xffff,
  /** What ALL covers. */
  All = 0x1ffff & ~Text,
  WithThings = 0x1ffff,
}

/** In the order of STEP-4. */
export const enum Direction {
  Up,
  Right,
  Down,
  Left,
  Wait,
}

/** A tile is (y + 1) * 128 + x + 1, so an empty border surrounds every grid and 0 is no tile. */
export const enum Tile {
  None = 0,
  RowShift = 7,
  Stride = 128,
  Count = 66 * Stride,
}

/**
 * A thing is one integer. Its index in `things` is its rank by age.
 *
 *   bits   26 .. 21                                 20 .. 16   15 14    13 .. 0
 *          a word's number, or a body's minion      kind       facing   tile
 */
export const enum Thing {
  TileMask = 0x3fff,
  FacingShift = 14,
  FacingMask = 3 << FacingShift,
  KindShift = 16,
  DetailShift = 21,
  /** Ends the list of a tile's things. */
  None = -1,
}

/**
 * A rule is one whole number. A term is a word's number, plus Not if it is negated.
 *
 *   bits   15 and up                                 14         13 .. 7   6 .. 0
 *          its Condition's number, or 0 for none     verb HAS   subject   predicate or holding
 */
export const enum Rule {
  WordMask = 63,
  Not = 64,
  TermMask = 127,
  SubjectShift = 7,
  Has = 1 << 14,
  /** A factor and not a shift, since stacks of words can spell more conditions than 32 bits would hold. */
  PerCondition = 1 << 15,
}

/**
 * The conditions of one sentence (GRID-9) are three integers. Number 0 is the lack of any.
 *
 *   | Flag bits | the nouns after ON, one bit each | the negated nouns after ON |
 */
export const enum Condition {
  Flags,
  Nouns,
  NegatedNouns,
  Size,
}

export const enum Flag {
  Lonely = 1,
  NotLonely = 2,
  NotOn = 4,
}

/**
 * What the rules say of a kind is one row of sets, with one bit for each Property or noun, and a count.
 *
 *   0             1         2          3                 4             5              6
 *   IS property   IS noun   HAS noun   IS NOT property   IS NOT noun   HAS NOT noun   times that IS SHIFT is spelled
 */
export const enum Says {
  Properties,
  Nouns,
  Holdings,
  /** Added to one of the first three. */
  Not,
  Shifts = 6,
  Size,
}

/**
 * A rule with conditions is kept out of those rows, as one entry of a list.
 *
 *   | the kinds that it covers | its column of Says | its bit there | where its Condition starts |
 */
export const enum Proviso {
  Kinds,
  Column,
  Bit,
  ConditionAt,
  Size,
}

/** Why a thing is left out of a pass, as bits. */
export const enum LeftOut {
  /** ORIG-3 */
  Partner = 1,
  /** ORIG-5 */
  GoingThatWay = 2,
}
