// biome-ignore-all lint/suspicious/noConstEnum: tsc inlines these as literals; V8 would load an exported const at each use.

/** Indexes into WORDS. A noun's number is also its kind's; those that can be made come first, in sorted order. */
export const enum Word {
  Text = 13,
  Minion = 16,
  Deathrattle,
  Battlecry,
  All,
  FirstProperty,
  Is = 34,
  Has,
  And,
  Not,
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
  /** No word: every kind has it. */
  Any,
  Count,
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
 * A rule is one integer of two terms. A term is a word's number, plus Not if it is negated.
 *
 *   bits   14          13 .. 7   6 .. 0
 *          verb HAS    subject   predicate or holding
 */
export const enum Rule {
  WordMask = 63,
  Not = 64,
  TermMask = 127,
  SubjectShift = 7,
  Has = 1 << 14,
}
