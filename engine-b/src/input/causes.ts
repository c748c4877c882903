// biome-ignore-all lint/suspicious/noConstEnum: tsc inlines these as literals; V8 would load an exported const at each use.

/** Why a card or a level is invalid. faults.ts has the words. */
export const enum Cause {
  NotObject,
  NotString,
  NotBoolean,
  UnknownField,
  BadName,
  BadKeyword,
  TooDeep,
  NotSelector,
  NotAmount,
  RandomForbidden,
  NestedRepeat,
  TooManyCases,
  NoAfterTiming,
  EffectUnowned,
  TriggerEmpty,
  NameTwice,
  TypeChanged,
  UnknownCard,
  WrongType,
  RowLength,
  TooManyThings,
  RowFull,
  NoGrid,
  NeedsCombat,
}
